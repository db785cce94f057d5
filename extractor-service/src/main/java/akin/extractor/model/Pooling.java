package akin.extractor.model;

import com.google.common.collect.ImmutableMap;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;

/** How the vectors of tokens become one. Only its direction counts. */
enum Pooling {
  FIRST,
  LAST,
  MEAN,
  MAX,

  /** The directions of the first and of the mean of the rest, added. */
  FIRST_AND_MEAN;

  /** The keys of sentence-transformers, which has written each as a flag and as a mode's name. */
  private static final ImmutableMap<String, Pooling> FLAGS =
      ImmutableMap.of(
          "cls_token", FIRST, "lasttoken", LAST, "mean_tokens", MEAN, "max_tokens", MAX);

  /** Reads the pooling file of sentence-transformers. Without one, the mean is usual. */
  static Pooling of(ModelFiles files) {
    if (!Files.exists(files.folder().resolve(Layout.POOLING))) {
      return MEAN;
    }
    Config config = files.config(Layout.POOLING);
    String mode = config.text("pooling_mode").orElse("");
    List<Pooling> chosen =
        FLAGS.entrySet().stream()
            .filter(
                flag ->
                    config.flag("pooling_mode_" + flag.getKey(), false)
                        || mode.equals(flag.getKey().replaceFirst("_.*", "")))
            .map(Map.Entry::getValue)
            .toList();
    if (chosen.size() != 1) {
      throw new BadModel("its %s must choose one of cls, lasttoken, mean and max", Layout.POOLING);
    }
    return chosen.getFirst();
  }

  float[] of(float[][] tokens) {
    return switch (this) {
      case FIRST -> tokens[0];
      case LAST -> tokens[tokens.length - 1];
      case MEAN -> fold(tokens, Double::sum);
      case MAX -> fold(tokens, Math::max);
      case FIRST_AND_MEAN ->
          tokens.length == 1
              ? tokens[0]
              : MEAN.of(
                  new float[][] {
                    Embeddings.unit(tokens[0]),
                    Embeddings.unit(MEAN.of(Arrays.copyOfRange(tokens, 1, tokens.length)))
                  });
    };
  }

  private static float[] fold(float[][] tokens, DoubleBinaryOperator join) {
    float[] pooled = tokens[0].clone();
    for (int token = 1; token < tokens.length; token++) {
      for (int i = 0; i < pooled.length; i++) {
        pooled[i] = (float) join.applyAsDouble(pooled[i], tokens[token][i]);
      }
    }
    return pooled;
  }
}
