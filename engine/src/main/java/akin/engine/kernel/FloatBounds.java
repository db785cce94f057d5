package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;

import jdk.incubator.vector.FloatVector;

/** Makes lower bounds in float, which neither rounding nor overflow may raise. */
public final class FloatBounds {
  private FloatBounds() {}

  /** Returns the greatest finite float that is not above a value which is not negative. */
  public static float below(double value) {
    float nearest = (float) value;
    return nearest > value ? Math.nextDown(nearest) : Math.min(nearest, Float.MAX_VALUE);
  }

  /**
   * Replaces each total, or its root, by a float no greater than {@code factor} times it, less the
   * slack. The totals are whole groups of 64, and none is negative.
   */
  public static void scale(
      float[] totals, int from, int to, boolean root, double factor, double slack) {
    float times = below(factor * (1 - 0x1p-21));
    // The step up also covers a product that underflows.
    float less = Math.nextUp((float) (slack * (1 + 0x1p-21)));
    for (int i = from; i < to; i += FLOATS.length()) {
      FloatVector total = FloatVector.fromArray(FLOATS, totals, i);
      (root ? total.sqrt() : total)
          .mul(times)
          .reinterpretAsInts()
          .min(Float.floatToRawIntBits(Float.MAX_VALUE))
          .reinterpretAsFloats()
          .sub(less)
          .intoArray(totals, i);
    }
  }
}
