package akin.engine.kernel;

import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Species.DOUBLES;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.F2D;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The sum of squared differences behind every reported {@code l2} and {@code cosine} distance. */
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
      DoubleVector folded = a.add(b).add(c.add(d));
      for (int j = 0; j < DOUBLES.length(); j++) {
        sum += folded.lane(j);
      }
    }
    for (int i = body; i < query.length; i++) {
      double difference = query[i] - scale * rows.get(FLOAT, offset + 4L * i);
      sum += difference * difference;
    }
    return sum;
  }

  private static DoubleVector square(
      double[] query, int i, MemorySegment rows, long offset, double scale) {
    DoubleVector row =
        (DoubleVector)
            FloatVector.fromMemorySegment(HALF, rows, offset + 4L * i, LITTLE_ENDIAN)
                .convertShape(F2D, DOUBLES, 0);
    DoubleVector difference = DoubleVector.fromArray(DOUBLES, query, i).sub(row.mul(scale));
    return difference.mul(difference);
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
