package akin.engine.sketch;

import static akin.engine.kernel.BoxGaps.GROUP;
import static akin.engine.kernel.Layouts.FLOAT;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Orders rows so that each node of a {@link KeyTree} gets keys that lie close together. */
final class KeyOrder {
  private static final int SAMPLE = 32;

  private final MemorySegment keys;
  private final int length;

  /** A row in the low half, and what it was last sorted by in the high one. */
  private final long[] entries;

  KeyOrder(MemorySegment keys, int rows, int length) {
    this.keys = keys;
    this.length = length;
    entries = new long[rows];
    Arrays.setAll(entries, row -> row);
    split(0, rows);
  }

  int row(int place) {
    return (int) entries[place];
  }

  float key(int row, int coordinate) {
    return keys.getAtIndex(FLOAT, (long) row * length + coordinate);
  }

  /** Cuts at a power of two, so that no node lies on both sides. */
  private void split(int from, int to) {
    if (to - from <= GROUP) {
      return;
    }
    int coordinate = widest(from, to);
    for (int place = from; place < to; place++) {
      int bits = Float.floatToRawIntBits(key(row(place), coordinate));
      entries[place] = (long) (bits ^ ((bits >> 31) >>> 1)) << 32 | row(place);
    }
    Arrays.sort(entries, from, to);
    int middle = from + Integer.highestOneBit(to - from - 1);
    split(from, middle);
    split(middle, to);
  }

  private int widest(int from, int to) {
    int count = Math.min(SAMPLE, to - from);
    double[] sums = new double[length];
    double[] squares = new double[length];
    for (int i = 0; i < count; i++) {
      int row = row(from + (int) ((long) i * (to - from) / count));
      for (int j = 0; j < length; j++) {
        double difference = (double) key(row, j) - key(row(from), j);
        sums[j] += difference;
        squares[j] += difference * difference;
      }
    }
    int widest = 0;
    for (int j = 0; j < length; j++) {
      squares[j] -= sums[j] * sums[j] / count;
      widest = squares[j] > squares[widest] ? j : widest;
    }
    return widest;
  }
}
