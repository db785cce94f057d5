package akin.engine.sketch;

import akin.engine.kernel.ExactTerms;
import akin.engine.value.Values;
import java.util.Arrays;
import java.util.List;

/**
 * The linear map P from vectors to their {@link LinearKeys}.
 *
 * @param length the coordinates of a key
 * @param rows those of P, which are nearly orthonormal; none if a key is a prefix of its vector
 * @param stretch the most that P can lengthen a vector
 */
public record Axes(int length, Values rows, double stretch) {
  /** Rows further out than this many ordinary lengths count as if they were no further. */
  private static final double OUTLIER = 16;

  /** Fits up to so many KLT axes; fewer if the rows vary in fewer directions. */
  static List<float[]> klt(Values values, Origin origin, int count) {
    Sample sample = Sample.of(values, Klt.sampleSize(values.dimension()));
    float[][] points = new float[sample.size()][values.dimension()];
    double[] mean = new double[values.dimension()];
    for (int i = 0; i < points.length; i++) {
      double[] point = origin.place(sample.vector(i));
      double shrink = Math.min(1, OUTLIER / Origin.length(point));
      for (int j = 0; j < point.length; j++) {
        points[i][j] = (float) (shrink * point[j]);
        mean[j] += points[i][j];
      }
    }
    for (float[] point : points) {
      for (int j = 0; j < point.length; j++) {
        point[j] -= (float) (mean[j] / points.length);
      }
    }
    return Klt.axes(points, kept -> Math.max(kept, count)).stream().limit(count).toList();
  }

  double[] apply(double[] point) {
    double[] key = Arrays.copyOf(point, length);
    for (int i = 0; i < rows.rows(); i++) {
      key[i] = ExactTerms.dot(point, rows.data(), rows.offset(i));
    }
    return key;
  }
}
