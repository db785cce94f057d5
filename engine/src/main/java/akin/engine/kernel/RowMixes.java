package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;
import static akin.engine.kernel.Species.INTS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** Combines chosen rows of a matrix, whose width is a multiple of {@link #PANEL}. */
public final class RowMixes {
  public static final int PANEL = 64;

  private static final int LANES = FLOATS.length();

  private RowMixes() {}

  /** Stores the sum of the first {@code count} chosen rows, each times its weight. */
  public static void sum(float[][] matrix, int[] chosen, float[] weights, int count, float[] out) {
    for (int column = 0; column < out.length; column += 4 * LANES) {
      FloatVector a = FloatVector.zero(FLOATS);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector d = a;
      for (int k = 0; k < count; k++) {
        float[] row = matrix[chosen[k]];
        FloatVector weight = FloatVector.broadcast(FLOATS, weights[k]);
        a = a.add(weight.mul(FloatVector.fromArray(FLOATS, row, column)));
        b = b.add(weight.mul(FloatVector.fromArray(FLOATS, row, column + LANES)));
        c = c.add(weight.mul(FloatVector.fromArray(FLOATS, row, column + 2 * LANES)));
        d = d.add(weight.mul(FloatVector.fromArray(FLOATS, row, column + 3 * LANES)));
      }
      a.intoArray(out, column);
      b.intoArray(out, column + LANES);
      c.intoArray(out, column + 2 * LANES);
      d.intoArray(out, column + 3 * LANES);
    }
  }

  /**
   * Stores the least of the chosen rows, each plus its offset. No operand may be negative, so that
   * sums are ordered as their bits are, whose minimum is quicker.
   */
  public static void least(
      float[][] matrix, int[] chosen, float[] offsets, int count, float[] out) {
    for (int column = 0; column < out.length; column += 2 * LANES) {
      IntVector a = IntVector.broadcast(INTS, Integer.MAX_VALUE);
      IntVector b = a;
      for (int k = 0; k < count; k++) {
        float[] row = matrix[chosen[k]];
        FloatVector offset = FloatVector.broadcast(FLOATS, offsets[k]);
        a = a.min(offset.add(FloatVector.fromArray(FLOATS, row, column)).reinterpretAsInts());
        b =
            b.min(
                offset.add(FloatVector.fromArray(FLOATS, row, column + LANES)).reinterpretAsInts());
      }
      a.reinterpretAsFloats().intoArray(out, column);
      b.reinterpretAsFloats().intoArray(out, column + LANES);
    }
  }

  /** Returns the largest difference between two finite mixes. */
  public static float largestGap(float[] one, float[] other) {
    IntVector most = IntVector.zero(INTS);
    for (int i = 0; i < one.length; i += LANES) {
      FloatVector gap =
          FloatVector.fromArray(FLOATS, one, i).sub(FloatVector.fromArray(FLOATS, other, i));
      most = most.max(gap.abs().reinterpretAsInts());
    }
    return Float.intBitsToFloat(most.reduceLanes(VectorOperators.MAX));
  }
}
