package akin.extractor.model;

/**
 * Resizes along one side as Pillow does, since that is what models were trained on. It computes
 * only the middle that a crop keeps, so a thin picture costs no more than a square one.
 */
final class Resampler {
  private final int from;
  private final int[] starts;
  private final float[][] weights;

  Resampler(int from, int to, int kept, boolean cubic) {
    this.from = from;
    starts = new int[kept];
    weights = new float[kept][];
    double step = (double) from / to;
    // When shrinking, the filter widens so as not to alias.
    double stretch = Math.max(1, step);
    double reach = (cubic ? 2 : 1) * stretch;
    int skipped = (to - kept) / 2;
    for (int i = 0; i < kept; i++) {
      double centre = (skipped + i + 0.5) * step;
      starts[i] = Math.max(0, (int) (centre - reach + 0.5));
      weights[i] = new float[Math.min(from, (int) (centre + reach + 0.5)) - starts[i]];
      float total = 0;
      for (int tap = 0; tap < weights[i].length; tap++) {
        double away = Math.abs(starts[i] + tap + 0.5 - centre) / stretch;
        weights[i][tap] = (float) (cubic ? catmullRom(away) : Math.max(0, 1 - away));
        total += weights[i][tap];
      }
      for (int tap = 0; tap < weights[i].length; tap++) {
        weights[i][tap] /= total;
      }
    }
  }

  private static double catmullRom(double x) {
    if (x < 1) {
      return (1.5 * x - 2.5) * x * x + 1;
    }
    return x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
  }

  /** Resizes each row of a plane of values from 0 to 255, and returns the rows as columns. */
  int[] resizeAndTranspose(int[] plane) {
    int rows = plane.length / from;
    int[] resized = new int[starts.length * rows];
    for (int row = 0; row < rows; row++) {
      for (int i = 0; i < starts.length; i++) {
        float sum = 0.5f;
        for (int tap = 0; tap < weights[i].length; tap++) {
          sum += weights[i][tap] * plane[row * from + starts[i] + tap];
        }
        resized[i * rows + row] = Math.clamp((int) sum, 0, 255);
      }
    }
    return resized;
  }
}
