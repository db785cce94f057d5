package akin.extractor.model;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Spread;
import akin.extractor.media.Media;
import akin.extractor.media.Picture;
import akin.v1.FeatureValue;
import java.util.List;

/** A preprocessor and a network, which embed a picture, or frames of a video with their times. */
final class ImageTower {
  private static final int FRAMES = 128;
  private static final int EXAMPLE_FRAMES = 16;

  /** The rest of an item is for the features of the preset. */
  private static final int FRAME_BYTES = 256 << 10;

  private final Preprocessor preprocessor;
  private final Network network;
  private final int dimension;

  ImageTower(ModelFiles files, Network network) {
    this.preprocessor = new Preprocessor(files.config(Layout.PREPROCESSOR));
    this.network = network;
    this.dimension = Embeddings.unit(embed(new Picture(1, 1, new int[] {-1}))).length;
  }

  int dimension() {
    return dimension;
  }

  List<FeatureValue> describe(Media media) {
    return parts(media, FRAMES);
  }

  /** Of a video, these are some of the frames that are stored. */
  List<FeatureValue> example(Media media) {
    return parts(media, EXAMPLE_FRAMES);
  }

  private List<FeatureValue> parts(Media media, int most) {
    int stored = Math.min(FRAMES, Embeddings.fitting(FRAME_BYTES, dimension));
    return switch (media.kind()) {
      case PICTURE -> List.of(Embeddings.part(embed(media.picture())));
      case VIDEO ->
          Spread.sample(Spread.sample(media.frames(), stored), most).stream()
              .map(frame -> Clues.at(frame.seconds(), Embeddings.part(embed(frame.picture()))))
              .toList();
      case SOUND, DOCUMENT -> List.of();
    };
  }

  /** A vision transformer sums a picture up in its first token, but its patches add to that. */
  private float[] embed(Picture picture) {
    return network.run(
        input -> {
          if (!input.equals("pixel_values")) {
            throw Network.unknownInput(input);
          }
          return Network.tensor(
              preprocessor.planes(picture), 1, 3, preprocessor.height(), preprocessor.width());
        },
        Pooling.FIRST_AND_MEAN);
  }
}
