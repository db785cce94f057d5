package akin.extractor.model;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A tokenizer and a network, which embed text of any length. */
final class TextTower {
  /** The time for each token grows with the window. */
  private static final double LONGEST_WINDOW = 512;

  private static final int SHORTEST_WINDOW = 16;

  private final HuggingFaceTokenizer tokenizer;
  private final Network network;
  private final Pooling pooling;
  private final int dimension;

  TextTower(ModelFiles files, Network network, Pooling pooling) {
    this.network = network;
    this.pooling = pooling;
    Path file =
        files
            .find(Layout.TOKENIZER)
            .orElseThrow(() -> new BadModel("it has no %s", Layout.TOKENIZER))
            .path();
    int window = window(files);
    try {
      tokenizer = Natives.tokenizer(file, window);
    } catch (IOException | RuntimeException e) {
      throw new BadModel("its %s cannot be read: %s", Layout.TOKENIZER, e.getMessage());
    }
    dimension = Embeddings.unit(run(tokenizer.encode("a trial"))).length;
  }

  private static int window(ModelFiles files) {
    Config config = files.config(Layout.CONFIG);
    double window =
        Stream.of(
                files.config(Layout.SENTENCE_CONFIG).number("max_seq_length"),
                files.config(Layout.TOKENIZER_CONFIG).number("model_max_length"),
                config.number("max_position_embeddings"),
                config.number("text_config.max_position_embeddings"))
            .flatMap(Optional::stream)
            .reduce(LONGEST_WINDOW, Math::min);
    if (!(window >= SHORTEST_WINDOW)) {
      throw new BadModel("it takes fewer than %d tokens at a time", SHORTEST_WINDOW);
    }
    return (int) window;
  }

  int dimension() {
    return dimension;
  }

  /** Returns the mean over all windows of the texts, each counting by its tokens. */
  float[] embed(List<String> texts) {
    float[] sum = new float[dimension];
    for (String text : texts) {
      Encoding first = tokenizer.encode(text);
      for (Encoding window : Lists.asList(first, first.getOverflowing())) {
        float[] vector = Embeddings.unit(run(window));
        for (int i = 0; i < dimension; i++) {
          sum[i] += window.getIds().length * vector[i];
        }
      }
    }
    return sum;
  }

  private float[] run(Encoding window) {
    return network.run(
        input ->
            Network.tensor(
                switch (input) {
                  case "input_ids" -> window.getIds();
                  case "attention_mask" -> window.getAttentionMask();
                  case "token_type_ids" -> window.getTypeIds();
                  default -> throw Network.unknownInput(input);
                }),
        pooling);
  }
}
