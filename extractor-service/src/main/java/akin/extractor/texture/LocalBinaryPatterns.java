package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.descriptor.Tally;
import akin.extractor.media.Picture;

/**
 * Histograms of the uniform local binary patterns of Ojala, Pietikäinen and Mäenpää (PAMI 2002), as
 * square roots of shares. Smaller copies of the picture stand in for wider circles of neighbours.
 */
public final class LocalBinaryPatterns extends GlobalDescriptor {
  public LocalBinaryPatterns() {
    super(schema("lbp", 1, "lbp", Patterns.SCALES * Patterns.SHAPES, "l1").setScale(6.3));
  }

  @Override
  public float[] describe(Picture picture) {
    return Patterns.atScales(small(picture), LocalBinaryPatterns::histogram);
  }

  private static float[] histogram(Plane grey) {
    Tally tally = new Tally(Patterns.SHAPES);
    for (int pattern : Patterns.signs(Patterns.differences(grey, 1))) {
      tally.add(Patterns.shape(pattern));
    }
    return tally.roots();
  }
}
