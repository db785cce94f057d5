package akin.engine.distance.emd;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.distance.Distance;
import akin.engine.distance.MetricDistance;
import akin.engine.value.Kind;
import akin.engine.value.Value;

/**
 * The earth mover's distance: the least cost of moving one histogram's mass so that it forms the
 * other, each scaled to a mass of 1 (Rubner, Tomasi and Guibas, IJCV 2000).
 */
public abstract class Emd implements Distance {
  Emd() {}

  /**
   * Returns the distance under a ground distance, as a {@link MetricDistance} if that is a metric.
   *
   * @param matrix the cost of moving from each bin to each other, row by row; empty for |i - j|
   * @throws IllegalArgumentException if the matrix is no ground distance
   */
  public static Distance of(int dimension, double[] matrix) {
    checkArgument(dimension >= 1, "the emd distance needs a dimension of 1 or more");
    if (matrix.length == 0) {
      return new LineEmd(dimension);
    }
    Ground ground = new Ground(dimension, matrix);
    return ground.isMetric() ? new MatrixEmd.Metric(ground) : new MatrixEmd(ground);
  }

  @Override
  public final Kind kind() {
    return Kind.VECTOR;
  }

  @Override
  public final void check(Value value) {
    float[] masses = value.floats();
    boolean hasMass = false;
    for (int bin = 0; bin < masses.length; bin++) {
      checkArgument(masses[bin] >= 0, "is negative at index %s, but emd needs a histogram", bin);
      hasMass |= masses[bin] > 0;
    }
    checkArgument(hasMass, "is all zeros, but emd needs a histogram with some mass");
  }
}
