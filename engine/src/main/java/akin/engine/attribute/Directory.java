package akin.engine.attribute;

import static akin.engine.kernel.Layouts.INT;
import static akin.engine.kernel.Layouts.LONG;

import akin.engine.file.SectionWriter;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.function.IntUnaryOperator;

/**
 * Finds an ordinal in a stored, ascending list. The items are divided evenly into a bucket for
 * every two entries, and each bucket into 32 cells. A bucket's long says where it starts in the
 * list, above a bit for each cell that has an entry. So most misses cost one load and a predictable
 * branch.
 */
final class Directory {
  private static final int CELL_BITS = 5;

  private final MemorySegment ordinals;
  private final MemorySegment buckets;
  private final long scale;

  Directory(MemorySegment ordinals, MemorySegment buckets, int items) {
    this.ordinals = ordinals;
    this.buckets = buckets;
    this.scale = scale((int) (ordinals.byteSize() / Integer.BYTES), items);
  }

  static long bytes(int count) {
    return Long.BYTES * (buckets(count) + 1L);
  }

  /** Writes the directory of a list that is not empty, but not the list. */
  static void write(SectionWriter out, int items, int count, IntUnaryOperator ordinals)
      throws IOException {
    long scale = scale(count, items);
    for (int bucket = 0, i = 0; bucket <= buckets(count); bucket++) {
      long word = (long) i << 32;
      for (; i < count && cell(ordinals.applyAsInt(i), scale) >>> CELL_BITS == bucket; i++) {
        word |= bit(cell(ordinals.applyAsInt(i), scale));
      }
      out.putLong(word);
    }
  }

  private static int buckets(int count) {
    return Math.ceilDiv(count, 2);
  }

  private static long scale(int count, int items) {
    return ((long) buckets(count) << 32) / items;
  }

  private static long cell(int ordinal, long scale) {
    return (ordinal * scale) >>> (32 - CELL_BITS);
  }

  private static long bit(long cell) {
    return 1L << (cell & ((1 << CELL_BITS) - 1));
  }

  /** Returns an ordinal's place in the list, or -1. */
  int indexOf(int ordinal) {
    long cell = cell(ordinal, scale);
    long offset = Long.BYTES * (cell >>> CELL_BITS);
    long word = buckets.get(LONG, offset);
    return (word & bit(cell)) == 0
        ? -1
        : search(
            ordinal, (int) (word >>> 32), (int) (buckets.get(LONG, offset + Long.BYTES) >>> 32));
  }

  private int search(int ordinal, int from, int to) {
    for (int low = from, high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      int found = ordinals.getAtIndex(INT, middle);
      if (found == ordinal) {
        return middle;
      } else if (found < ordinal) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return -1;
  }
}
