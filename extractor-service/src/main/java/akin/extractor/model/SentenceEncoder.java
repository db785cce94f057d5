package akin.extractor.model;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.extractor.text.Document;
import akin.extractor.text.Passage;
import akin.extractor.text.Prose;
import akin.internal.v1.Clue;
import akin.v1.Cue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import com.google.common.collect.Lists;
import java.util.List;

/** What each passage of a document means to a model such as MiniLM. */
final class SentenceEncoder implements Descriptor.OfDocuments {
  /** The rest of an item is for the feature "words". */
  private static final int BYTES = 640 << 10;

  private static final int PARTS = 640;
  private static final String POOLED = "sentence_embedding";

  private final TextTower words;
  private final FeatureSchema feature;
  private final int parts;

  /** Some models were trained with a phrase before each query or passage. */
  private final String queryPrompt;

  private final String passagePrompt;

  SentenceEncoder(ModelFiles files, Sessions sessions) {
    Network network =
        new Network(
            sessions,
            files.network(Layout.NETWORK),
            POOLED,
            "last_hidden_state",
            "token_embeddings");
    if (!network.output().equals(POOLED)
        && files.config(Layout.MODULES).root().toString().contains("Dense")) {
      throw new BadModel("it has a dense layer that its ONNX file lacks");
    }
    words = new TextTower(files, network, Pooling.of(files));
    parts = Math.min(PARTS, Embeddings.fitting(BYTES, words.dimension()));
    Config prompts = files.config(Layout.PROMPTS);
    queryPrompt = prompts.text("prompts.query").orElse("");
    passagePrompt =
        prompts.text("prompts.passage").or(() -> prompts.text("prompts.document")).orElse("");
    feature =
        Embeddings.feature(files, words.dimension())
            .setExtractor("sentence-encoder")
            .setExtractorVersion(1)
            .setScale(0.75)
            .build();
  }

  @Override
  public FeatureSchema feature() {
    return feature;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    return parts(Document.of(media).runs(parts));
  }

  @Override
  public Clue example(Media media) {
    return Clues.of(parts(Document.of(media).exampleRuns(parts)));
  }

  @Override
  public Clue interpret(Cue cue) {
    return cue.hasWords()
        ? Clues.of(List.of(Embeddings.part(words.embed(List.of(queryPrompt + Prose.of(cue))))))
        : Clues.NONE;
  }

  private List<FeatureValue> parts(List<List<Passage>> runs) {
    return runs.stream().map(run -> run.getFirst().locate(embed(run))).toList();
  }

  private FeatureValue embed(List<Passage> run) {
    return Embeddings.part(
        words.embed(Lists.transform(run, passage -> passagePrompt + passage.text())));
  }
}
