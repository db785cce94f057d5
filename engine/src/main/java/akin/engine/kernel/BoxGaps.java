package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/**
 * Measures the weighted gaps between one box and a group of others. A group's lows, and likewise its
 * highs, are stored coordinate by coordinate. No difference may overflow.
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

  /** Stores the largest gap to each box. */
  public void largest(MemorySegment boxes, long lows, long highs, float[] out) {
    for (int lane = 0; lane < GROUP; lane += FLOATS.length()) {
      FloatVector most = FloatVector.zero(FLOATS);
      for (int j = 0; j < weights.length; j++) {
        most = Lanes.greatest(most, gaps(boxes, lows + 4L * lane, highs + 4L * lane, j));
      }
      most.intoArray(out, lane);
    }
  }

  /** Stores the Euclidean norm of the gaps to each box. */
  public void euclidean(MemorySegment boxes, long lows, long highs, float[] out) {
    for (int lane = 0; lane < GROUP; lane += FLOATS.length()) {
      FloatVector sums = FloatVector.zero(FLOATS);
      for (int j = 0; j < weights.length; j++) {
        FloatVector gaps = gaps(boxes, lows + 4L * lane, highs + 4L * lane, j);
        sums = sums.add(gaps.mul(gaps));
      }
      Lanes.least(sums, FloatVector.broadcast(FLOATS, Float.MAX_VALUE))
          .lanewise(VectorOperators.SQRT)
          .intoArray(out, lane);
    }
  }

  private FloatVector gaps(MemorySegment boxes, long lows, long highs, int j) {
    FloatVector above = load(boxes, lows + LINE * j).sub(high[j]);
    FloatVector below = FloatVector.broadcast(FLOATS, low[j]).sub(load(boxes, highs + LINE * j));
    return Lanes.greatest(Lanes.greatest(FloatVector.zero(FLOATS), above), below).mul(weights[j]);
  }

  private static FloatVector load(MemorySegment boxes, long offset) {
    return FloatVector.fromMemorySegment(FLOATS, boxes, offset, LITTLE_ENDIAN);
  }
}
