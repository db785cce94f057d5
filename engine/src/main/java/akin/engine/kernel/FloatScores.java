package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** Compares floats with thresholds, in groups of 64. */
public final class FloatScores {
  private FloatScores() {}

  /** Returns a bit for each score that is at most {@code high}, and not at most {@code low}. */
  public static long between(float[] scores, int first, float low, float high) {
    long bits = 0;
    for (int i = 0; i < Long.SIZE; i += FLOATS.length()) {
      FloatVector part = FloatVector.fromArray(FLOATS, scores, first + i);
      bits |=
          (part.compare(VectorOperators.LE, high).toLong()
                  & ~part.compare(VectorOperators.LE, low).toLong())
              << i;
    }
    return bits;
  }

  /**
   * Multiplies bounds, caps them, lowers each by a share of itself, and adds them to some sums.
   * Takes whole groups.
   */
  public static void scaleDownAndAdd(
      float[] bounds, float factor, float largest, float share, float[] sums) {
    for (int i = 0; i < bounds.length; i += FLOATS.length()) {
      FloatVector product = FloatVector.fromArray(FLOATS, bounds, i).mul(factor);
      product = product.blend(largest, product.compare(VectorOperators.GT, largest));
      // The constant covers underflow.
      FloatVector bound = product.sub(product.abs().mul(share).add(Float.MIN_NORMAL));
      bound.intoArray(bounds, i);
      bound.add(FloatVector.fromArray(FLOATS, sums, i)).intoArray(sums, i);
    }
  }
}
