package akin.engine.attribute;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.INT;
import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The stable order of byte strings, and its runs of equal ones.
 *
 * <p>This is a radix sort from the front. Rows are dealt out by their next byte, off the heap,
 * until a pile is small enough for it. There a long holds a row's next four bytes, how many it has
 * left, and its number. The longs are sorted, and rows that tie go on to their next four bytes.
 */
final class KeyOrder {
  private static final int STEP = Integer.BYTES;
  private static final int ROW_BITS = 29;
  private static final int ROW_MASK = (1 << ROW_BITS) - 1;

  private final Values keys;
  private final MemorySegment rows;
  private final int[] starts;

  /** Sorts with room on the heap for so many rows. The result lives as long as the arena. */
  KeyOrder(Values keys, int heapRows, Arena arena) {
    checkArgument(keys.rows() <= ROW_MASK, "an attribute has too many keywords for one segment");
    this.keys = keys;
    this.rows = arena.allocate(INT, keys.rows());
    for (int row = 0; row < keys.rows(); row++) {
      rows.setAtIndex(INT, row, row);
    }
    IntStream.Builder runs = IntStream.builder();
    sort(0, keys.rows(), 0, new long[Math.min(heapRows, keys.rows())], runs);
    this.starts = runs.add(keys.rows()).build().toArray();
  }

  int runs() {
    return starts.length - 1;
  }

  /** Returns the place at which a run starts, or at which the last one ends. */
  int start(int run) {
    return starts[run];
  }

  int row(int place) {
    return rows.getAtIndex(INT, place);
  }

  /** Sorts a range of rows that agree in so many bytes. */
  private void sort(int from, int to, int depth, long[] slots, IntStream.Builder runs) {
    if (to - from > slots.length) {
      int[] ends = deal(from, to, depth);
      if (ends[0] > from) {
        runs.add(from);
      }
      for (int pile = 1; pile < ends.length; pile++) {
        sort(ends[pile - 1], ends[pile], depth + 1, slots, runs);
      }
      return;
    }
    for (int place = from; place < to; place++) {
      slots[place - from] = row(place);
    }
    sortSlots(slots, 0, to - from, depth, start -> runs.add(from + start));
    for (int place = from; place < to; place++) {
      rows.setAtIndex(INT, place, (int) slots[place - from] & ROW_MASK);
    }
  }

  /** Returns where each pile ends. The first has the rows that have no byte left. */
  private int[] deal(int from, int to, int depth) {
    int[] next = new int[1 + 256];
    for (int place = from; place < to; place++) {
      next[pile(row(place), depth)]++;
    }
    for (int pile = 0, start = from; pile < next.length; pile++) {
      int count = next[pile];
      next[pile] = start;
      start += count;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment copy = arena.allocateFrom(INT, rows, INT, 4L * from, to - from);
      for (int i = 0; i < to - from; i++) {
        int row = copy.getAtIndex(INT, i);
        rows.setAtIndex(INT, next[pile(row, depth)]++, row);
      }
    }
    return next;
  }

  private int pile(int row, int depth) {
    return depth == keys.length(row) ? 0 : 1 + byteAt(keys.offset(row) + depth);
  }

  private void sortSlots(long[] slots, int from, int to, int depth, IntConsumer runs) {
    for (int i = from; i < to; i++) {
      slots[i] = slot((int) slots[i] & ROW_MASK, depth);
    }
    Arrays.sort(slots, from, to);
    for (int start = from, end; start < to; start = end) {
      long digit = slots[start] >>> ROW_BITS;
      end = start + 1;
      while (end < to && slots[end] >>> ROW_BITS == digit) {
        end++;
      }
      if (end - start > 1 && (digit & 7) > STEP) {
        sortSlots(slots, start, end, depth + STEP, runs);
      } else {
        runs.accept(start);
      }
    }
  }

  private long slot(int row, int depth) {
    long offset = keys.offset(row) + depth;
    int left = keys.length(row) - depth;
    long digit = 0;
    for (int i = 0; i < STEP; i++) {
      digit = (digit << 8) | (i < left ? byteAt(offset + i) : 0);
    }
    digit = (digit << 3) | Math.min(left, STEP + 1);
    return ((digit << ROW_BITS) | row) ^ Long.MIN_VALUE;
  }

  private int byteAt(long offset) {
    return keys.data().get(BYTE, offset) & 0xff;
  }
}
