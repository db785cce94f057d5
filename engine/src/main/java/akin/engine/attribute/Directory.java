package akin.engine.attribute;

import static akin.engine.kernel.Layouts.INT;

import akin.engine.file.SectionWriter;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.function.IntUnaryOperator;

/**
 * Finds an ordinal in a stored, ascending list. The items are divided evenly into as many buckets as
 * the list has entries, and the directory says where each bucket starts. That takes constant time if
 * the entries are spread out, and a binary search if they crowd together.
 */
final class Directory {
  private final MemorySegment ordinals;
  private final MemorySegment starts;
  private final long scale;

  Directory(MemorySegment ordinals, MemorySegment starts, int items) {
    this.ordinals = ordinals;
    this.starts = starts;
    this.scale = scale((int) (ordinals.byteSize() / Integer.BYTES), items);
  }

  static long bytes(int count) {
    return Integer.BYTES * (count + 1L);
  }

  /** Writes the directory of a list that is not empty, but not the list. */
  static void write(SectionWriter out, int items, int count, IntUnaryOperator ordinals)
      throws IOException {
    long scale = scale(count, items);
    for (int bucket = 0, i = 0; bucket <= count; bucket++) {
      while (i < count && bucket(ordinals.applyAsInt(i), scale) < bucket) {
        i++;
      }
      out.putInt(i);
    }
  }

  private static long scale(int count, int items) {
    return ((long) count << 32) / items;
  }

  private static long bucket(int ordinal, long scale) {
    return (ordinal * scale) >>> 32;
  }

  /** Returns an ordinal's place in the list, or -1. */
  int indexOf(int ordinal) {
    long bucket = bucket(ordinal, scale);
    int low = starts.getAtIndex(INT, bucket);
    int high = starts.getAtIndex(INT, bucket + 1);
    while (low < high) {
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
