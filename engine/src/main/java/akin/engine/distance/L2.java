package akin.engine.distance;

import akin.engine.kernel.ExactKernel;
import akin.engine.value.Values;

/** The Euclidean distance. */
public final class L2 implements EuclideanDistance {
  @Override
  public Probe from(float[] query) {
    double[] point = embed(query);
    return (vectors, row) ->
        Math.sqrt(ExactKernel.squaredDistance(point, vectors.data(), vectors.offset(row), 1));
  }

  @Override
  public double cost(Values values) {
    return 5 + values.dimension() / 8.0;
  }

  /** A sum of n squares is off by at most n + 2 roundings of a result below (|x| + |y|)^2. */
  @Override
  public double roundoff(float[] vector) {
    return (vector.length + 16) * 0x1p-52 * ExactKernel.length(vector);
  }

  @Override
  public double[] embed(float[] vector) {
    return widen(vector, 1);
  }

  static double[] widen(float[] vector, double scale) {
    double[] wide = new double[vector.length];
    for (int i = 0; i < wide.length; i++) {
      wide[i] = scale * vector[i];
    }
    return wide;
  }
}
