package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.B2F;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Measures a point against rows of 8-bit codes, four at a time. */
public final class ByteCodeKernel {
  /** No vector is narrower than 8 bytes, so at 128 bits a load reads 4 bytes past those it uses. */
  private static final VectorSpecies<Byte> CODES =
      Species.of(byte.class, Math.max(64, Species.BITS / 4));

  private ByteCodeKernel() {}

  /**
   * For each of the first {@code count} offsets, sums {@code (point[j] - steps[j] * code[j])^2}
   * over the signed codes there. Their number is a multiple of 16, and at least 4 more bytes follow
   * them. Both arrays have room for {@code count} rounded up to a multiple of 4.
   */
  public static void squaredDistances(
      float[] point, float[] steps, MemorySegment codes, long[] offsets, int count, float[] out) {
    Arrays.fill(offsets, count, Layouts.roundUp(count, 4), 0);
    for (int i = 0; i < count; i += 4) {
      fourRows(point, steps, codes, offsets, i, out);
    }
  }

  private static void fourRows(
      float[] point, float[] steps, MemorySegment codes, long[] offsets, int first, float[] out) {
    long rowA = offsets[first];
    long rowB = offsets[first + 1];
    long rowC = offsets[first + 2];
    long rowD = offsets[first + 3];
    FloatVector a = FloatVector.zero(FLOATS);
    FloatVector b = a;
    FloatVector c = a;
    FloatVector d = a;
    for (int j = 0; j < steps.length; j += FLOATS.length()) {
      FloatVector target = FloatVector.fromArray(FLOATS, point, j);
      FloatVector step = FloatVector.fromArray(FLOATS, steps, j);
      a = a.add(square(target, step, codes, rowA + j));
      b = b.add(square(target, step, codes, rowB + j));
      c = c.add(square(target, step, codes, rowC + j));
      d = d.add(square(target, step, codes, rowD + j));
    }
    out[first] = a.reduceLanes(VectorOperators.ADD);
    out[first + 1] = b.reduceLanes(VectorOperators.ADD);
    out[first + 2] = c.reduceLanes(VectorOperators.ADD);
    out[first + 3] = d.reduceLanes(VectorOperators.ADD);
  }

  private static FloatVector square(
      FloatVector target, FloatVector step, MemorySegment codes, long offset) {
    FloatVector difference = target.sub(widen(codes, offset).mul(step));
    return difference.mul(difference);
  }

  static FloatVector widen(MemorySegment codes, long offset) {
    return (FloatVector)
        ByteVector.fromMemorySegment(CODES, codes, offset, LITTLE_ENDIAN)
            .convertShape(B2F, FLOATS, 0);
  }
}
