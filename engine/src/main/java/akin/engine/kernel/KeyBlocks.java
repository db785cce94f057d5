package akin.engine.kernel;

import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Species.FLOATS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.FloatVector;

/**
 * Float keys of one length, each followed by a radius. They lie in blocks of 16 rows, coordinate by
 * coordinate.
 */
public record KeyBlocks(MemorySegment floats, int length) {
  /**
   * Eight rows of a matrix F, which share each read of a key.
   *
   * @param first the first column in which they are not all zero
   * @param weights from there on, column by column
   * @param target what is taken from their products with a key
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Band(int first, float[] weights, float[] target) {
    public static final int ROWS = 8;
  }

  private static final int BLOCK = 16;
  private static final long COLUMN = BLOCK * Float.BYTES;

  public static KeyBlocks allocate(Arena arena, int rows, int length) {
    return new KeyBlocks(
        arena.allocate(COLUMN * (length + 1) * Math.ceilDiv(rows, BLOCK), 64), length);
  }

  public void set(int row, double[] key, double radius) {
    long start = offset(row);
    for (int j = 0; j < length; j++) {
      floats.set(FLOAT, start + COLUMN * j, (float) key[j]);
    }
    floats.set(FLOAT, start + COLUMN * length, (float) radius);
  }

  private long offset(int row) {
    return COLUMN * (length + 1) * (row / BLOCK) + (long) Float.BYTES * (row % BLOCK);
  }

  /**
   * Stores {@code |F key - target| - perRadius * radius - slack} for each row, or 0 if that is
   * more. Pads them to a multiple of 64.
   */
  public void measure(List<Band> form, float perRadius, float slack, float[] out, int rows) {
    Band[] bands = form.toArray(Band[]::new);
    Arrays.fill(out, 0, Layouts.roundUp(rows, Long.SIZE), 0);
    for (int row = 0; row < rows; row += FLOATS.length()) {
      long start = offset(row);
      for (Band band : bands) {
        addSquares(band.weights, band.target, start + COLUMN * band.first, out, row);
      }
      FloatVector radius =
          FloatVector.fromMemorySegment(FLOATS, floats, start + COLUMN * length, LITTLE_ENDIAN);
      FloatVector.fromArray(FLOATS, out, row)
          .sqrt()
          .sub(radius.mul(perRadius).add(slack))
          .reinterpretAsInts()
          .max(0)
          .reinterpretAsFloats()
          .intoArray(out, row);
    }
  }

  private void addSquares(float[] weights, float[] target, long start, float[] out, int row) {
    FloatVector a = FloatVector.broadcast(FLOATS, -target[0]);
    FloatVector b = FloatVector.broadcast(FLOATS, -target[1]);
    FloatVector c = FloatVector.broadcast(FLOATS, -target[2]);
    FloatVector d = FloatVector.broadcast(FLOATS, -target[3]);
    FloatVector e = FloatVector.broadcast(FLOATS, -target[4]);
    FloatVector f = FloatVector.broadcast(FLOATS, -target[5]);
    FloatVector g = FloatVector.broadcast(FLOATS, -target[6]);
    FloatVector h = FloatVector.broadcast(FLOATS, -target[7]);
    for (int j = 0; j < weights.length; j += Band.ROWS) {
      long at = start + COLUMN / Band.ROWS * j;
      FloatVector key = FloatVector.fromMemorySegment(FLOATS, floats, at, LITTLE_ENDIAN);
      a = a.add(key.mul(weights[j]));
      b = b.add(key.mul(weights[j + 1]));
      c = c.add(key.mul(weights[j + 2]));
      d = d.add(key.mul(weights[j + 3]));
      e = e.add(key.mul(weights[j + 4]));
      f = f.add(key.mul(weights[j + 5]));
      g = g.add(key.mul(weights[j + 6]));
      h = h.add(key.mul(weights[j + 7]));
    }
    a.mul(a)
        .add(b.mul(b))
        .add(c.mul(c).add(d.mul(d)))
        .add(e.mul(e).add(f.mul(f)).add(g.mul(g).add(h.mul(h))))
        .add(FloatVector.fromArray(FLOATS, out, row))
        .intoArray(out, row);
  }
}
