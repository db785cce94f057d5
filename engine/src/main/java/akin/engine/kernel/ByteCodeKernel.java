package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.B2F;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Measures a point against a row of 8-bit codes. */
public final class ByteCodeKernel {
  /** No vector is narrower than 8 bytes, so at 128 bits a load reads 4 bytes past those it uses. */
  private static final VectorSpecies<Byte> CODES =
      Species.of(byte.class, Math.max(64, Species.BITS / 4));

  private ByteCodeKernel() {}

  /**
   * Returns the sum of {@code (point[j] - steps[j] * code[j])^2} over the signed codes at {@code
   * offset}. Their number is a multiple of 16, and at least 4 more bytes follow them.
   */
  public static float squaredDistance(
      float[] point, float[] steps, MemorySegment codes, long offset) {
    FloatVector sum = FloatVector.zero(FLOATS);
    for (int j = 0; j < steps.length; j += FLOATS.length()) {
      FloatVector code =
          (FloatVector)
              ByteVector.fromMemorySegment(CODES, codes, offset + j, LITTLE_ENDIAN)
                  .convertShape(B2F, FLOATS, 0);
      FloatVector difference =
          FloatVector.fromArray(FLOATS, point, j)
              .sub(code.mul(FloatVector.fromArray(FLOATS, steps, j)));
      sum = sum.add(difference.mul(difference));
    }
    return sum.reduceLanes(VectorOperators.ADD);
  }
}
