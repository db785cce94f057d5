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

  /** Multiplies bounds, caps them, and lowers each by a share of itself. Takes whole groups. */
  public static void scaleDown(float[] bounds, float factor, float largest, float share) {
    for (int i = 0; i < bounds.length; i += FLOATS.length()) {
      FloatVector product = FloatVector.fromArray(FLOATS, bounds, i).mul(factor).min(largest);
      // The constant covers underflow.
      product.sub(product.abs().mul(share).add(Float.MIN_NORMAL)).intoArray(bounds, i);
    }
  }
}
