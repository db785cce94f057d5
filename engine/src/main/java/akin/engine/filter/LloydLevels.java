package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.LEVELS;

import java.util.Arrays;

/** Fits the 16 levels of one coordinate to a histogram, by Lloyd's method. */
final class LloydLevels {
  private static final int ROUNDS = 12;

  private LloydLevels() {}

  /** Returns ascending positions among the bins. */
  static double[] fit(int[] histogram) {
    double[] centres = firstCentres(histogram);
    for (int round = 0; round < ROUNDS; round++) {
      double[] sums = new double[LEVELS];
      int[] counts = new int[LEVELS];
      for (int bin = 0, level = 0; bin < histogram.length; bin++) {
        while (level + 1 < LEVELS && 2 * bin >= centres[level] + centres[level + 1]) {
          level++;
        }
        sums[level] += (double) bin * histogram[bin];
        counts[level] += histogram[bin];
      }
      Arrays.setAll(
          centres, level -> counts[level] > 0 ? sums[level] / counts[level] : centres[level]);
    }
    return centres;
  }

  /** Spaces levels by the cube root of the density, which is near the optimum (Panter and Dite). */
  private static double[] firstCentres(int[] histogram) {
    double[] weights = Arrays.stream(histogram).mapToDouble(Math::cbrt).toArray();
    double perLevel = Arrays.stream(weights).sum() / LEVELS;
    double[] centres = new double[LEVELS];
    double passed = 0;
    for (int bin = 0, level = 0; bin < histogram.length; bin++) {
      passed += weights[bin];
      while (level < LEVELS && passed >= (level + 0.5) * perLevel) {
        centres[level++] = bin;
      }
    }
    return centres;
  }
}
