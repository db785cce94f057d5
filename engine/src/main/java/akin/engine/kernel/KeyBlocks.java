package akin.engine.kernel;

import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Species.FLOATS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;

/**
 * Float keys of one length, each followed by a radius. They lie in blocks of 64 rows, coordinate by
 * coordinate.
 */
public record KeyBlocks(MemorySegment floats, int length) {
  private static final int BLOCK = 64;
  private static final long COLUMN = BLOCK * Float.BYTES;
  private static final int LANES = FLOATS.length();
  private static final long STEP = FLOATS.vectorByteSize();

  public static KeyBlocks allocate(Arena arena, int rows, int length) {
    return new KeyBlocks(
        arena.allocate(COLUMN * (length + 1) * Math.ceilDiv(rows, BLOCK), 64), length);
  }

  public void set(int row, double[] key, double radius) {
    for (int j = 0; j <= length; j++) {
      floats.set(FLOAT, offset(row) + COLUMN * j, (float) (j < length ? key[j] : radius));
    }
  }

  private long offset(int row) {
    return COLUMN * (length + 1) * (row / BLOCK) + (long) Float.BYTES * (row % BLOCK);
  }

  /**
   * Returns where a row of a form starts. One that is too short to reach the diagonal from the
   * first column ends on the diagonal, so that the identity takes one entry a row.
   */
  public static int firstColumn(int row, int entries) {
    return Math.max(0, row + 1 - entries);
  }

  /**
   * Stores {@code |F key - target| - perRadius * radius - slack} for the rows of all blocks, or 0
   * if that is more.
   *
   * @param form the rows of F, each from its {@link #firstColumn}
   */
  public void measure(
      float[][] form, float[] target, float perRadius, float slack, float[] out, int rows) {
    for (int row = 0; row < Layouts.roundUp(rows, BLOCK); row += 4 * LANES) {
      long start = offset(row);
      sumSquares(form, target, start, out, row);
      for (int i = 0; i < 4; i++) {
        FloatVector.fromArray(FLOATS, out, row + i * LANES)
            .sqrt()
            .sub(load(start + COLUMN * length + i * STEP).mul(perRadius).add(slack))
            .reinterpretAsInts()
            .max(0)
            .reinterpretAsFloats()
            .intoArray(out, row + i * LANES);
      }
    }
  }

  private void sumSquares(float[][] form, float[] target, long start, float[] out, int row) {
    FloatVector sumA = FloatVector.zero(FLOATS);
    FloatVector sumB = sumA;
    FloatVector sumC = sumA;
    FloatVector sumD = sumA;
    for (int i = 0; i < form.length; i++) {
      float[] weights = form[i];
      long first = start + COLUMN * firstColumn(i, weights.length);
      FloatVector a = FloatVector.broadcast(FLOATS, -target[i]);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector d = a;
      for (int j = 0; j < weights.length; j++) {
        long at = first + COLUMN * j;
        FloatVector weight = FloatVector.broadcast(FLOATS, weights[j]);
        a = a.add(load(at).mul(weight));
        b = b.add(load(at + STEP).mul(weight));
        c = c.add(load(at + 2 * STEP).mul(weight));
        d = d.add(load(at + 3 * STEP).mul(weight));
      }
      sumA = sumA.add(a.mul(a));
      sumB = sumB.add(b.mul(b));
      sumC = sumC.add(c.mul(c));
      sumD = sumD.add(d.mul(d));
    }
    sumA.intoArray(out, row);
    sumB.intoArray(out, row + LANES);
    sumC.intoArray(out, row + 2 * LANES);
    sumD.intoArray(out, row + 3 * LANES);
  }

  private FloatVector load(long offset) {
    return FloatVector.fromMemorySegment(FLOATS, floats, offset, LITTLE_ENDIAN);
  }
}
