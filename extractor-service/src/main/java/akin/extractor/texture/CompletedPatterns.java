package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.Picture;
import java.util.Arrays;

/**
 * The completed local binary patterns of Guo, Zhang and Zhang (TIP 2010): joint histograms of which
 * neighbours are lighter and which differ much, as square roots of shares. They hardly change with
 * brightness, contrast, mirroring or quarter turns.
 */
public final class CompletedPatterns extends GlobalDescriptor {

  /** How many pixels a pixel's surroundings reach to each side. */
  private static final int REACH = 7;

  private static final int SPAN = 2 * REACH + 1;

  public CompletedPatterns() {
    super(
        schema("completed-lbp", 1, "patterns", Patterns.SCALES * Patterns.ARC_PAIRS, "l1")
            .setScale(10));
  }

  @Override
  public float[] describe(Picture picture) {
    return Patterns.atScales(picture, CompletedPatterns::histogram);
  }

  private static float[] histogram(Plane grey) {
    Plane[] differences = Patterns.differences(grey, 1);
    return Patterns.arcPairs(Patterns.signs(differences), magnitudes(differences));
  }

  /**
   * Returns which differences are larger than usual. The paper takes the mean of the whole picture;
   * that of the surroundings also forgives uneven light.
   */
  private static int[] magnitudes(Plane[] differences) {
    Plane[] sizes = Arrays.stream(differences).map(Plane::absolute).toArray(Plane[]::new);
    Plane usual =
        Arrays.stream(sizes)
            .reduce(Plane::plus)
            .orElseThrow()
            .filter(Kernel.box(REACH, 1), Kernel.box(REACH, 1.0 / (sizes.length * SPAN * SPAN)));
    int[] patterns = new int[usual.values.length];
    for (int bit = 0; bit < sizes.length; bit++) {
      sizes[bit].minus(usual).mark(0, bit, patterns);
    }
    return patterns;
  }
}
