package akin.engine.kernel;

import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Species.DOUBLES;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.F2D;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The sums behind every reported {@code l2} and {@code cosine} distance. */
public final class ExactKernel {
  /*
   * The order of additions is part of the result, so it is fixed and does not follow the CPU: term i
   * joins partial sum i mod 32, whole groups of 8 left over join the first 8, the partial sums fold
   * to 8, and those and the last terms are added from left to right. Narrower vectors take more
   * passes over the same partial sums. Nothing is fused, since not every CPU can.
   */
  private static final VectorSpecies<Float> HALF = Species.of(float.class, Species.BITS / 2);

  private ExactKernel() {}

  /**
   * Returns the sum of {@code (query[i] - scale * row[i])^2} for the float row at {@code offset}.
   */
  public static double squaredDistance(
      double[] query, MemorySegment rows, long offset, double scale) {
    int quads = query.length & ~31;
    int body = query.length & ~7;
    double sum = 0;
    for (int lane = 0; lane < Math.min(8, body); lane += DOUBLES.length()) {
      DoubleVector a = DoubleVector.zero(DOUBLES);
      DoubleVector b = a;
      DoubleVector c = a;
      DoubleVector d = a;
      int i = lane;
      for (; i < quads; i += 32) {
        a = a.add(square(query, i, rows, offset, scale));
        b = b.add(square(query, i + 8, rows, offset, scale));
        c = c.add(square(query, i + 16, rows, offset, scale));
        d = d.add(square(query, i + 24, rows, offset, scale));
      }
      for (; i < body; i += 8) {
        a = a.add(square(query, i, rows, offset, scale));
      }
      sum = addLanes(sum, a.add(b).add(c.add(d)));
    }
    for (int i = body; i < query.length; i++) {
      double difference = query[i] - scale * rows.get(FLOAT, offset + 4L * i);
      sum += difference * difference;
    }
    return sum;
  }

  private static DoubleVector square(
      double[] query, int i, MemorySegment rows, long offset, double scale) {
    DoubleVector difference =
        DoubleVector.fromArray(DOUBLES, query, i).sub(widen(rows, offset + 4L * i).mul(scale));
    return difference.mul(difference);
  }

  static DoubleVector widen(MemorySegment rows, long offset) {
    return (DoubleVector)
        FloatVector.fromMemorySegment(HALF, rows, offset, LITTLE_ENDIAN)
            .convertShape(F2D, DOUBLES, 0);
  }

  private static double addLanes(double before, DoubleVector lanes) {
    double sum = before;
    for (int j = 0; j < DOUBLES.length(); j++) {
      sum += lanes.lane(j);
    }
    return sum;
  }

  /** Returns a vector's length, summed in any order; for bounds, never for a reported distance. */
  public static double length(float[] vector) {
    DoubleVector sums = DoubleVector.zero(DOUBLES);
    int i = 0;
    for (; i < HALF.loopBound(vector.length); i += HALF.length()) {
      DoubleVector values =
          (DoubleVector) FloatVector.fromArray(HALF, vector, i).convertShape(F2D, DOUBLES, 0);
      sums = sums.add(values.mul(values));
    }
    double sum = sums.reduceLanes(VectorOperators.ADD);
    for (; i < vector.length; i++) {
      sum += (double) vector[i] * vector[i];
    }
    return Math.sqrt(sum);
  }

  /** The scalar twin: equals {@link #squaredDistance} from the origin, bit for bit. */
  public static double squaredNorm(float[] vector) {
    int quads = vector.length & ~31;
    int body = vector.length & ~7;
    double[] partial = new double[32];
    for (int i = 0; i < body; i++) {
      partial[i < quads ? i & 31 : i & 7] += (double) vector[i] * vector[i];
    }
    double sum = 0;
    for (int j = 0; j < 8; j++) {
      sum += (partial[j] + partial[j + 8]) + (partial[j + 16] + partial[j + 24]);
    }
    for (int i = body; i < vector.length; i++) {
      sum += (double) vector[i] * vector[i];
    }
    return sum;
  }
}
