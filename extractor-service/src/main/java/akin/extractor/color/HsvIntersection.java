package akin.extractor.color;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.Picture;

/**
 * The share of a picture in each of the {@link HsvBins}, compared as in MARS: by Swain and
 * Ballard's histogram intersection.
 */
public final class HsvIntersection extends GlobalDescriptor {
  public HsvIntersection() {
    super(schema("hsv-intersection", 1, "color", HsvBins.COUNT, "intersection").setScale(0.77));
  }

  @Override
  public float[] describe(Picture picture) {
    return HsvBins.of(picture).tally().shares();
  }
}
