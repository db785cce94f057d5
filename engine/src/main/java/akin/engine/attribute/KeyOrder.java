package akin.engine.attribute;

import static akin.engine.kernel.Layouts.BYTE;
import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.value.Values;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The stable order of byte strings, and its runs of equal ones, in 8 bytes of heap for each.
 *
 * <p>This is a radix sort from the front. A long holds a row's next four bytes, how many it has left,
 * and its number. Such longs are sorted, and rows that tie go on to their next four bytes.
 */
final class KeyOrder {
  private static final int STEP = Integer.BYTES;
  private static final int ROW_BITS = 29;
  private static final int ROW_MASK = (1 << ROW_BITS) - 1;

  private final Values keys;
  private final long[] slots;
  private final int[] starts;

  KeyOrder(Values keys) {
    checkArgument(keys.rows() <= ROW_MASK, "an attribute has too many keywords for one segment");
    this.keys = keys;
    this.slots = new long[keys.rows()];
    Arrays.setAll(slots, row -> row);
    IntStream.Builder runs = IntStream.builder();
    sort(0, slots.length, 0, runs);
    this.starts = runs.add(slots.length).build().toArray();
  }

  int runs() {
    return starts.length - 1;
  }

  /** Returns the place at which a run starts, or at which the last one ends. */
  int start(int run) {
    return starts[run];
  }

  int row(int place) {
    return (int) slots[place] & ROW_MASK;
  }

  private void sort(int from, int to, int depth, IntStream.Builder runs) {
    for (int place = from; place < to; place++) {
      slots[place] = slot(row(place), depth);
    }
    Arrays.sort(slots, from, to);
    for (int start = from, end; start < to; start = end) {
      long digit = slots[start] >>> ROW_BITS;
      end = start + 1;
      while (end < to && slots[end] >>> ROW_BITS == digit) {
        end++;
      }
      if (end - start > 1 && (digit & 7) > STEP) {
        sort(start, end, depth + STEP, runs);
      } else {
        runs.add(start);
      }
    }
  }

  private long slot(int row, int depth) {
    long offset = keys.offset(row) + depth;
    int left = keys.length(row) - depth;
    long digit = 0;
    for (int i = 0; i < STEP; i++) {
      digit = (digit << 8) | (i < left ? keys.data().get(BYTE, offset + i) & 0xff : 0);
    }
    digit = (digit << 3) | Math.min(left, STEP + 1);
    return ((digit << ROW_BITS) | row) ^ Long.MIN_VALUE;
  }
}
