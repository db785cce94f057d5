package akin.engine.distance;

import akin.engine.kernel.ExactKernel;
import akin.engine.kernel.ExactTerms;
import akin.engine.value.Values;
import java.util.Arrays;

/** The negated inner product, so that the largest product comes first. */
public final class Dot implements Embeddable {
  /*
   * After Bachrach et al. (RecSys 2014). One more coordinate lifts each row x onto the unit sphere, as
   * (x / R, sqrt(1 - |x / R|^2)), and a query becomes (q / |q|, 0). The squared chord between the two
   * is 2 - 2 q.x / (R |q|).
   */

  @Override
  public Probe from(float[] query) {
    double[] point = L2.widen(query, 1);
    // Taking it from zero keeps out -0.0, which would sort before 0.0.
    return (vectors, row) -> 0 - ExactTerms.dot(point, vectors.data(), vectors.offset(row));
  }

  @Override
  public double least() {
    return Double.NEGATIVE_INFINITY;
  }

  @Override
  public double cost(Values values) {
    return 5 + values.dimension() / 8.0;
  }

  @Override
  public Image rowImage(float[] vector, double radius) {
    double length = ExactKernel.length(vector) / radius;
    if (length > 1) {
      return new Image(new double[vector.length + 1], Double.POSITIVE_INFINITY);
    }
    return lift(vector, 1 / radius, Math.sqrt(1 - length * length));
  }

  @Override
  public Image queryImage(float[] vector, double radius) {
    double length = ExactKernel.length(vector);
    return lift(vector, length > 0 ? 1 / length : 0, 0);
  }

  /** The height and the chord are roots of sums of n terms, each off by n roundings of 1. */
  private static Image lift(float[] vector, double scale, double height) {
    double[] point = Arrays.copyOf(L2.widen(vector, scale), vector.length + 1);
    point[vector.length] = height;
    return new Image(point, Math.sqrt((vector.length + 16) * 0x1p-49));
  }

  @Override
  public Conversion conversion(float[] query, double radius) {
    double largest = radius * ExactKernel.length(query);
    return new Conversion() {
      @Override
      public double toMetric(double distance) {
        return largest > 0
            ? Math.sqrt(Math.max(0, 2 + 2 * distance / largest))
            : Double.POSITIVE_INFINITY;
      }

      @Override
      public double fromMetric(double chord) {
        return (chord * chord / 2 - 1) * largest;
      }
    };
  }
}
