package akin.engine.kernel;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Species.FLOATS;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/**
 * The 4-bit codes of many rows, in the order in which {@link CellKernel} reads them: by tile of
 * rows, then by pass of 8 coordinates, then by block of 64 rows, then by pair of coordinates. A
 * pair takes a byte, with the even one in its low half.
 */
public record CellGrid(MemorySegment bytes, int rows, int coordinates) {
  /** The values of a code. */
  public static final int CELLS = 16;

  /** The rows whose totals stay in the nearest cache while their codes stream by. */
  public static final int TILE = 4096;

  static final int PASS = 8;
  static final int BLOCK = 64;

  /** The rows of a block that have the same place in their ints. */
  static final int QUARTER = BLOCK / Integer.BYTES;

  public static CellGrid allocate(Arena arena, int rows, int coordinates) {
    long size = (long) Layouts.roundUp(rows, BLOCK) * Layouts.roundUp(coordinates, PASS) / 2;
    return new CellGrid(arena.allocate(size, BLOCK), rows, coordinates);
  }

  /** Returns how many of the 16 starts of a coordinate's cells a key is not below. */
  public static int reached(float[] starts, float key) {
    int count = 0;
    for (int i = 0; i < CELLS; i += FLOATS.length()) {
      count +=
          FloatVector.fromArray(FLOATS, starts, i).compare(VectorOperators.LE, key).trueCount();
    }
    return count;
  }

  /** Returns room for the codes of a row. */
  public byte[] newCodes() {
    return new byte[Layouts.roundUp(coordinates, PASS)];
  }

  public void set(int row, byte[] codes) {
    // Byte b of int i holds row 16 b + i, so that ints unpack to rows in order at any vector width.
    int place = row % QUARTER * Integer.BYTES + row % BLOCK / QUARTER;
    for (int first = 0; first < coordinates; first += PASS) {
      long start =
          offset(row - row % TILE, first) + row % TILE / BLOCK * (BLOCK * PASS / 2L) + place;
      for (int j = first; j < first + PASS; j += 2, start += BLOCK) {
        bytes.set(BYTE, start, (byte) (codes[j] | codes[j + 1] << 4));
      }
    }
  }

  /** Returns the rows of the tile that starts at a row, padded to whole blocks. */
  public int tileRows(int tile) {
    return Math.min(TILE, Layouts.roundUp(rows - tile, BLOCK));
  }

  /** Returns where that tile has the pass that starts at a coordinate. */
  long offset(int tile, int first) {
    return ((long) tile * Layouts.roundUp(coordinates, PASS) + (long) tileRows(tile) * first) / 2;
  }
}
