package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;
import static akin.engine.kernel.Species.INTS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * Measures the weighted gaps between one box and a group of others. A group's lows, and likewise
 * its highs, are stored coordinate by coordinate. No difference may overflow.
 */
public final class BoxGaps {
  public static final int GROUP = 16;

  private static final long LINE = (long) Float.BYTES * GROUP;

  private final float[] low;
  private final float[] high;
  private final float[] weights;

  public BoxGaps(float[] low, float[] high, float[] weights) {
    this.low = low;
    this.high = high;
    this.weights = weights;
  }

  /** Stores the largest gap to each box. Gaps are ordered as their bits are. */
  public void largest(MemorySegment boxes, long lows, long highs, float[] out) {
    for (int lane = 0; lane < GROUP; lane += FLOATS.length()) {
      IntVector most = IntVector.zero(INTS);
      for (int j = 0; j < weights.length; j++) {
        most = most.max(gaps(boxes, lows + 4L * lane, highs + 4L * lane, j).reinterpretAsInts());
      }
      most.reinterpretAsFloats().intoArray(out, lane);
    }
  }

  /** Stores the sum of the squared gaps to each box. */
  public void squared(MemorySegment boxes, long lows, long highs, float[] out) {
    for (int lane = 0; lane < GROUP; lane += FLOATS.length()) {
      FloatVector sums = FloatVector.zero(FLOATS);
      for (int j = 0; j < weights.length; j++) {
        FloatVector gaps = gaps(boxes, lows + 4L * lane, highs + 4L * lane, j);
        sums = sums.add(gaps.mul(gaps));
      }
      sums.intoArray(out, lane);
    }
  }

  private FloatVector gaps(MemorySegment boxes, long lows, long highs, int j) {
    FloatVector floor =
        FloatVector.fromMemorySegment(FLOATS, boxes, lows + LINE * j, LITTLE_ENDIAN);
    FloatVector ceiling =
        FloatVector.fromMemorySegment(FLOATS, boxes, highs + LINE * j, LITTLE_ENDIAN);
    IntVector above = floor.sub(high[j]).reinterpretAsInts();
    IntVector below = FloatVector.broadcast(FLOATS, low[j]).sub(ceiling).reinterpretAsInts();
    return above.max(below).max(0).reinterpretAsFloats().mul(weights[j]);
  }
}
