package akin.extractor.shape;

import boofcv.struct.image.GrayU8;

/** The moments up to the third order of a mask that is not empty. Each pixel is a unit square. */
final class Moments {
  private static final int ORDER = 3;
  private static final int[][] BINOMIAL = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}};

  private final double[][] raw = new double[ORDER + 1][ORDER + 1];

  Moments(GrayU8 mask) {
    for (int y = 0; y < mask.height; y++) {
      int start = 0;
      for (int x = 0; x <= mask.width; x++) {
        if (x == mask.width || mask.unsafe_get(x, y) == 0) {
          if (start < x) {
            addRun(start, x, y);
          }
          start = x + 1;
        }
      }
    }
  }

  private void addRun(int start, int end, int y) {
    for (int p = 0; p <= ORDER; p++) {
      for (int q = 0; p + q <= ORDER; q++) {
        raw[p][q] += integral(start, end, p) * integral(y, y + 1, q);
      }
    }
  }

  private static double integral(int from, int to, int power) {
    return (Math.powExact((long) to, power + 1) - Math.powExact((long) from, power + 1))
        / (power + 1.0);
  }

  double area() {
    return raw[0][0];
  }

  double centreX() {
    return raw[1][0] / area();
  }

  double centreY() {
    return raw[0][1] / area();
  }

  /** Returns the root mean square distance from the centre. */
  double radius() {
    return Math.sqrt(central(2, 0) + central(0, 2));
  }

  /** Returns the mean of x^p y^q about the centre, in units of the radius. */
  double normalised(int p, int q) {
    return central(p, q) / StrictMath.pow(radius(), p + q);
  }

  /** Returns the difference of the variances along the two principal axes, over their sum. */
  double elongation() {
    return StrictMath.hypot(normalised(2, 0) - normalised(0, 2), 2 * normalised(1, 1));
  }

  /** Returns the radius of a disc of the same area, over its own. */
  double compactness() {
    return Math.sqrt(area() / (2 * Math.PI)) / radius();
  }

  private double central(int p, int q) {
    double sum = 0;
    for (int i = 0; i <= p; i++) {
      for (int j = 0; j <= q; j++) {
        sum +=
            raw[i][j]
                * BINOMIAL[p][i]
                * BINOMIAL[q][j]
                * StrictMath.pow(-centreX(), p - i)
                * StrictMath.pow(-centreY(), q - j);
      }
    }
    return sum / area();
  }
}
