package akin.engine.kernel;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Species.FLOATS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/**
 * Boxes over the leading 8-bit codes of rows, each with a pad for how far its rows may lie outside.
 * A group of 64 holds the low and then the high sides for each coordinate, and last the pads.
 */
public record Boxes(MemorySegment bytes) {
  /** A box spans this many leading coordinates. */
  public static final int COORDINATES = 16;

  public static final int GROUP = 64;

  private static final int PADS = 2 * GROUP * COORDINATES;
  public static final int GROUP_BYTES = PADS + Float.BYTES * GROUP;

  /** Covers the roundings in a float sum of 16 squares, and in its root. */
  private static final float SHRINK = 1 - 0x1p-18f;

  public static Boxes allocate(Arena arena, int count) {
    return new Boxes(arena.allocate((long) GROUP_BYTES * Math.ceilDiv(count, GROUP), 64));
  }

  /** Makes a box hold the given one; with {@code fresh}, nothing else. */
  public void cover(int box, boolean fresh, byte[] low, byte[] high, float pad) {
    long group = (long) (box / GROUP) * GROUP_BYTES;
    for (int j = 0; j < COORDINATES; j++) {
      long at = group + 2L * GROUP * j + box % GROUP;
      if (fresh || low[j] < bytes.get(BYTE, at)) {
        bytes.set(BYTE, at, low[j]);
      }
      if (fresh || high[j] > bytes.get(BYTE, at + GROUP)) {
        bytes.set(BYTE, at + GROUP, high[j]);
      }
    }
    long at = group + PADS + (long) Float.BYTES * (box % GROUP);
    bytes.set(FLOAT, at, Math.max(pad, bytes.get(FLOAT, at)));
  }

  /**
   * Stores a lower bound on the distance from a point to the rows in each box of a group, and
   * returns a bit for each bound that is within reach.
   */
  public long measure(int group, float[] point, float[] steps, float reach, float[] bounds) {
    long near = 0;
    long start = (long) group * GROUP_BYTES;
    for (int box = 0; box < GROUP; box += FLOATS.length()) {
      FloatVector squares = FloatVector.zero(FLOATS);
      for (int j = 0; j < COORDINATES; j++) {
        long at = start + 2L * GROUP * j + box;
        FloatVector target = FloatVector.broadcast(FLOATS, point[j]);
        FloatVector below = ByteCodeKernel.widen(bytes, at).mul(steps[j]).sub(target);
        FloatVector above = target.sub(ByteCodeKernel.widen(bytes, at + GROUP).mul(steps[j]));
        // Negative floats are negative as integers too, and the integer maximum is one instruction.
        FloatVector gap =
            below.reinterpretAsInts().max(above.reinterpretAsInts()).max(0).reinterpretAsFloats();
        squares = squares.add(gap.mul(gap));
      }
      FloatVector pads =
          FloatVector.fromMemorySegment(FLOATS, bytes, start + PADS + 4L * box, LITTLE_ENDIAN);
      FloatVector bound = squares.sqrt().mul(SHRINK).sub(pads);
      bound.intoArray(bounds, box);
      near |= bound.compare(VectorOperators.LE, reach).toLong() << box;
    }
    return near;
  }
}
