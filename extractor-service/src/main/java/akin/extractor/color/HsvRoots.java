package akin.extractor.color;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.Picture;

/** The square root of a picture's share in each of the {@link HsvBins}. */
public final class HsvRoots extends GlobalDescriptor {
  public HsvRoots() {
    super(schema("hsv-roots", 1, "color", HsvBins.COUNT, "l1").setScale(6));
  }

  @Override
  public float[] describe(Picture picture) {
    return HsvBins.of(picture).tally().roots();
  }
}
