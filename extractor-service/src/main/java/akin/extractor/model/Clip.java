package akin.extractor.model;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.extractor.text.Prose;
import akin.internal.v1.Clue;
import akin.v1.Cue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.List;

/** CLIP (Radford and others, 2021), which puts pictures near the words that describe them. */
final class Clip implements Descriptor.OfFrames {
  private final ImageTower pictures;
  private final TextTower words;
  private final FeatureSchema feature;

  Clip(ModelFiles files, Sessions sessions) {
    pictures =
        new ImageTower(
            files, new Network(sessions, files.network(Layout.VISION_NETWORK), "image_embeds"));
    words =
        new TextTower(
            files,
            new Network(sessions, files.network(Layout.TEXT_NETWORK), "text_embeds"),
            Pooling.MEAN);
    if (words.dimension() != pictures.dimension()) {
      throw new BadModel(
          "it gives %d dimensions for words, but %d for pictures",
          words.dimension(), pictures.dimension());
    }
    feature =
        Embeddings.feature(files, pictures.dimension())
            .setExtractor("clip")
            .setExtractorVersion(1)
            .setScale(0.5)
            .build();
  }

  @Override
  public FeatureSchema feature() {
    return feature;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    return pictures.describe(media);
  }

  @Override
  public Clue example(Media media) {
    return Clues.of(pictures.example(media));
  }

  @Override
  public Clue interpret(Cue cue) {
    return cue.hasWords()
        ? Clues.of(List.of(Embeddings.part(words.embed(List.of(Prose.of(cue))))))
        : Clues.NONE;
  }
}
