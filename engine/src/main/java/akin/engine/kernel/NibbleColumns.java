package akin.engine.kernel;

import static akin.engine.kernel.Layouts.BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * The 4-bit codes of many rows, as columns of one byte a row. The first column holds each row's
 * class. Each other holds a pair of coordinates: the even one in the low half of the byte.
 *
 * @param stride the bytes from one column to the next
 */
public record NibbleColumns(MemorySegment bytes, long stride) {
  /** The rows whose bytes share a cache line. */
  public static final int BLOCK = 64;

  /** The values of a code, and of a class. */
  public static final int LEVELS = 16;

  /** The class of rows that pass no sieve, padding among them. */
  public static final int ABSENT = 0;

  /** Allocates columns of absent rows. */
  public static NibbleColumns allocate(Arena arena, int blocks, int width) {
    // An odd number of lines keeps the columns from competing for the same cache sets.
    return of(arena.allocate((long) BLOCK * (blocks | 1) * (1 + width / 2), BLOCK), width);
  }

  public static NibbleColumns of(MemorySegment bytes, int width) {
    return new NibbleColumns(bytes, bytes.byteSize() / (1 + width / 2));
  }

  /** Stores a row's class and its first {@code width} codes. */
  public void set(int slot, int rowClass, byte[] codes, int width) {
    bytes.set(BYTE, slot, (byte) rowClass);
    for (int j = 0; j < width; j += 2) {
      bytes.set(BYTE, column(j / 2) + slot, (byte) (codes[j] | codes[j + 1] << 4));
    }
  }

  public int classOf(int slot) {
    return bytes.get(BYTE, slot);
  }

  long column(int pair) {
    return stride * (1 + pair);
  }
}
