package akin.engine.kernel;

import static akin.engine.kernel.Layouts.BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * The 4-bit codes of many rows, laid out for {@link CellKernel}: by group of coordinates, then by
 * block of rows, then by pair of coordinates. A pair takes a byte, with the even one in its low half.
 */
public record CellGrid(MemorySegment bytes, int rows, int coordinates) {
  /** The values of a code. */
  public static final int CELLS = 16;

  /** The coordinates in each group but the last. */
  public static final int GROUP = 32;

  static final int BLOCK = 64;

  /** The rows of a block that have the same place in their ints. */
  static final int QUARTER = BLOCK / Integer.BYTES;

  public static CellGrid allocate(Arena arena, int rows, int coordinates) {
    long size = (long) Layouts.roundUp(rows, BLOCK) * Math.ceilDiv(coordinates, 2);
    return new CellGrid(arena.allocate(size, BLOCK), rows, coordinates);
  }

  /** Stores a row's codes, which are padded to whole pairs. */
  public void set(int row, byte[] codes) {
    // Byte b of int i holds row 16 b + i, so that ints unpack to rows in order at any vector width.
    int place = row % QUARTER * Integer.BYTES + row % BLOCK / QUARTER;
    for (int first = 0; first < coordinates; first += GROUP) {
      long start = offset(first, row - row % BLOCK) + place;
      for (int pair = 0, j = first; pair < pairs(first); pair++, j += 2) {
        bytes.set(BYTE, start + (long) BLOCK * pair, (byte) (codes[j] | codes[j + 1] << 4));
      }
    }
  }

  /** Returns the pairs in the group that starts at a coordinate. */
  int pairs(int first) {
    return (Math.min(GROUP, coordinates - first) + 1) / 2;
  }

  /** Returns where that group's codes lie for the block that starts at a row. */
  long offset(int first, int row) {
    return (long) Layouts.roundUp(rows, BLOCK) * (first / 2) + (long) row * pairs(first);
  }
}
