package akin.engine.kernel;

import static akin.engine.kernel.CellGrid.CELLS;
import static akin.engine.kernel.Species.DOUBLES;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;

/**
 * How far intervals lie from one coordinate of a query, in double so that nothing overflows.
 *
 * @param low below positive infinity
 * @param high above negative infinity
 */
public record CellGaps(double low, double high, double weight, boolean squared) {
  /** Returns the weighted gap to an interval, or its square. */
  public double cost(float floor, float ceiling) {
    double gap = weight * Math.max(0, Math.max(floor - high, low - ceiling));
    return squared ? gap * gap : gap;
  }

  /**
   * Stores the costs of 16 intervals, whose ends are floats at two offsets, less a share of each.
   */
  public void costs(
      MemorySegment ends, long floors, long ceilings, double share, double[] out, int at) {
    for (int i = 0; i < CELLS; i += DOUBLES.length()) {
      DoubleVector above = ExactKernel.widen(ends, floors + 4L * i).sub(high);
      DoubleVector below = ExactKernel.widen(ends, ceilings + 4L * i).neg().add(low);
      // As longs, negative doubles lie below zero and the others keep their order.
      DoubleVector gap =
          above
              .reinterpretAsLongs()
              .max(below.reinterpretAsLongs())
              .max(0)
              .reinterpretAsDoubles()
              .mul(weight);
      if (squared) {
        gap.mul(gap).sub(share).intoArray(out, at + i);
      } else {
        gap.sub(share).intoArray(out, at + i);
      }
    }
  }
}
