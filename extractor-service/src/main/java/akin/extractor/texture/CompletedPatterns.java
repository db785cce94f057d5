package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.descriptor.Tally;
import akin.extractor.media.Picture;

/**
 * The completed local binary patterns of Guo, Zhang and Zhang (TIP 2010): joint histograms of which
 * neighbours are lighter and which differ much, as square roots of shares. They hardly change with
 * brightness, contrast, mirroring or quarter turns.
 */
public final class CompletedPatterns extends GlobalDescriptor {
  private static final int SCALES = 3;
  private static final int BINS = Patterns.ARCS * Patterns.ARCS;

  public CompletedPatterns() {
    super(schema("completed-lbp", 1, "patterns", SCALES * BINS, "l1").setScale(11));
  }

  @Override
  public float[] describe(Picture picture) {
    return Patterns.atScales(picture, SCALES, CompletedPatterns::histogram);
  }

  private static float[] histogram(Plane grey) {
    int[] signs = Patterns.signs(grey);
    int[] magnitudes = Patterns.magnitudes(grey);
    Tally tally = new Tally(BINS);
    for (int i = 0; i < signs.length; i++) {
      tally.add(Patterns.arc(signs[i]) * Patterns.ARCS + Patterns.arc(magnitudes[i]));
    }
    return tally.roots();
  }
}
