package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;

/**
 * Measures a point against many boxes. Boxes lie in groups of 16, coordinate by coordinate: 16
 * centres, then 16 half-widths.
 */
public final class BoxKernel {
  /** A box spans this many leading coordinates. */
  public static final int COORDINATES = 16;

  /** Arrays with a value per box are padded to a multiple of this. */
  public static final int GROUP = 16;

  private BoxKernel() {}

  /** Returns the number of floats that hold {@code boxes} boxes. */
  public static int floats(int boxes) {
    return Layouts.roundUp(boxes, GROUP) * COORDINATES * 2;
  }

  /** Stores one side of one box. */
  public static void set(float[] boxes, int box, int coordinate, float centre, float halfWidth) {
    int at = ((box / GROUP) * COORDINATES + coordinate) * 2 * GROUP + box % GROUP;
    boxes[at] = centre;
    boxes[at + GROUP] = halfWidth;
  }

  /** Fills in the squared distances from the point to each box and to each box's centre. */
  public static void measure(float[] point, MemorySegment boxes, float[] toBox, float[] toCentre) {
    for (int box = 0; box < toBox.length; box += FLOATS.length()) {
      long start = 4 * ((long) (box / GROUP) * COORDINATES * 2 * GROUP + box % GROUP);
      FloatVector gaps = FloatVector.zero(FLOATS);
      FloatVector offsets = gaps;
      for (int j = 0; j < COORDINATES; j++) {
        long at = start + 8L * GROUP * j;
        FloatVector offset =
            FloatVector.fromMemorySegment(FLOATS, boxes, at, LITTLE_ENDIAN).sub(point[j]).abs();
        FloatVector gap =
            offset.sub(FloatVector.fromMemorySegment(FLOATS, boxes, at + 4 * GROUP, LITTLE_ENDIAN));
        // Negative floats are negative as integers too, and the integer maximum is one instruction.
        gap = gap.reinterpretAsInts().max(0).reinterpretAsFloats();
        gaps = gaps.add(gap.mul(gap));
        offsets = offsets.add(offset.mul(offset));
      }
      gaps.intoArray(toBox, box);
      offsets.intoArray(toCentre, box);
    }
  }
}
