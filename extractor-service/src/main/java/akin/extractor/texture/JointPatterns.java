package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.Picture;

/**
 * Joint histograms of each pixel's local binary patterns near and further out, as square roots of
 * shares. They tell which fine grain lies on which larger form.
 */
public final class JointPatterns extends GlobalDescriptor {
  private static final int OUTER_RADIUS = 3;

  public JointPatterns() {
    super(
        schema("joint-lbp", 1, "rings", Patterns.SCALES * Patterns.ARC_PAIRS, "l1").setScale(9.1));
  }

  @Override
  public float[] describe(Picture picture) {
    return Patterns.atScales(picture, JointPatterns::histogram);
  }

  private static float[] histogram(Plane grey) {
    return Patterns.arcPairs(
        Patterns.signs(Patterns.differences(grey, 1)),
        Patterns.signs(Patterns.differences(grey.blurred(), OUTER_RADIUS)));
  }
}
