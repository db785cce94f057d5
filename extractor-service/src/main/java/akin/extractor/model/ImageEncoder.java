package akin.extractor.model;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.internal.v1.Clue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.List;

/** What a vision model, such as DINOv2, sees in a picture or in the frames of a video. */
final class ImageEncoder implements Descriptor.OfFrames {
  private final ImageTower pictures;
  private final FeatureSchema feature;

  /** The pooler comes last, since in an exported classifier it is often an untrained layer. */
  ImageEncoder(ModelFiles files, Sessions sessions) {
    pictures =
        new ImageTower(
            files,
            new Network(
                sessions,
                files.network(Layout.NETWORK),
                "image_embeds",
                "last_hidden_state",
                "pooler_output"));
    feature =
        Embeddings.feature(files, pictures.dimension())
            .setExtractor("image-encoder")
            .setExtractorVersion(1)
            .setScale(0.95)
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
}
