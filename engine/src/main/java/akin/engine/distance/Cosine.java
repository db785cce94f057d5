package akin.engine.distance;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.kernel.ExactKernel;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.util.stream.IntStream;

/**
 * One minus the cosine of the angle. It is computed as half the squared chord between the unit
 * vectors, which is accurate for small angles and exactly 0 from a vector to itself. The chord is
 * the metric.
 */
public final class Cosine implements EuclideanDistance {
  @Override
  public Probe from(float[] query) {
    double[] unit = L2.widen(query, 1 / Math.sqrt(ExactKernel.squaredNorm(query)));
    double[] origin = new double[query.length];
    return (vectors, row) -> {
      long offset = vectors.offset(row);
      double scale = 1 / Math.sqrt(ExactKernel.squaredDistance(origin, vectors.data(), offset, 1));
      return ExactKernel.squaredDistance(unit, vectors.data(), offset, scale) / 2;
    };
  }

  @Override
  public double cost(Values values) {
    return 15 + values.dimension() / 5.0;
  }

  @Override
  public void check(Value value) {
    float[] vector = value.floats();
    checkArgument(
        IntStream.range(0, vector.length).anyMatch(i -> vector[i] != 0),
        "is all zeros, so it has no direction for the cosine distance");
  }

  @Override
  public double toMetric(double distance) {
    return Math.sqrt(2 * distance);
  }

  @Override
  public double fromMetric(double chord) {
    return chord * chord / 2;
  }

  /** As for {@link L2}, on operands of length 1. */
  @Override
  public double roundoff(float[] vector) {
    return (vector.length + 16) * 0x1p-51;
  }

  @Override
  public double[] embed(float[] vector) {
    return L2.widen(vector, 1 / ExactKernel.length(vector));
  }
}
