package akin.extractor.video;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.descriptor.Spread;
import akin.extractor.media.Frame;
import akin.extractor.media.Media;
import akin.internal.v1.Clue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.ArrayList;
import java.util.List;

/**
 * The layout of frames across a whole clip, each at its time. Flat frames are left out, since
 * unrelated clips share them, unless the clip has no others.
 */
public final class VideoFrames implements Descriptor.OfFrames {
  private static final FeatureSchema FEATURE =
      FeatureSchema.newBuilder()
          .setName("frames")
          .setExtractor("video-frames")
          .setExtractorVersion(1)
          .setDimension(FrameLayout.DIMENSION)
          .setDistance("l2")
          .setScale(1.1)
          .build();

  /** Each frame of an example costs as much as a query. */
  private static final int EXAMPLE_FRAMES = 32;

  @Override
  public FeatureSchema feature() {
    return FEATURE;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    List<FeatureValue> telling = new ArrayList<>();
    List<FeatureValue> flat = new ArrayList<>();
    for (Frame frame : media.frames()) {
      FrameLayout layout = new FrameLayout(frame.picture());
      (layout.flat ? flat : telling).add(Clues.at(frame.seconds(), Clues.part(layout.vector)));
    }
    return telling.isEmpty() ? flat : telling;
  }

  @Override
  public Clue example(Media media) {
    return Clues.of(Spread.sample(describe(media), EXAMPLE_FRAMES));
  }
}
