package akin.engine.distance.bits;

import akin.engine.value.Values;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Puts similar codes next to one another, by repeated two-means splits. */
final class Clustering {
  /** Centres come from at most this many rows, so that a byte can count their votes. */
  private static final int SAMPLE = 255;

  private static final int ROUNDS = 3;

  /** Neither side of a split gets less than one part in so many, which limits the depth. */
  private static final int SMALLEST_SHARE = 8;

  private final int words;
  private final int[] codes;
  private final int[] order;
  private final long[] keys;

  /**
   * Orders the rows. Splits fall on multiples of {@code tile}, and within those of {@code ball}.
   */
  Clustering(Values values, int ball, int tile) {
    words = Words.count(values.width());
    codes = new int[Math.multiplyExact(values.rows(), words)];
    Arrays.setAll(codes, at -> Words.read(values, at / words, at % words));
    order = IntStream.range(0, values.rows()).toArray();
    keys = new long[order.length];
    split(0, order.length, ball, tile);
  }

  /** Returns the row in each slot. */
  int[] order() {
    return order;
  }

  int[] code(int slot) {
    return Arrays.copyOfRange(codes, order[slot] * words, (order[slot] + 1) * words);
  }

  /** Returns the code that a range of slots votes for, bit by bit. */
  int[] centre(int from, int to) {
    int[] sample = sample(from, to);
    return majority(sample, 0, sample.length);
  }

  /** Returns the distance from a centre to the farthest row in a range of slots. */
  int radius(int[] centre, int from, int to) {
    int radius = 0;
    for (int slot = from; slot < to; slot++) {
      radius = Math.max(radius, distance(centre, order[slot]));
    }
    return radius;
  }

  private void split(int from, int to, int ball, int tile) {
    if (to - from <= ball) {
      return;
    }
    int[] sample = sample(from, to);
    int[] left = farthest(sample, majority(sample, 0, sample.length));
    int[] right = farthest(sample, left);
    for (int round = 0; round < ROUNDS; round++) {
      int middle = arrange(sample, 0, sample.length, left, right);
      left = majority(sample, 0, middle);
      right = majority(sample, middle, sample.length);
    }
    int unit = to - from > tile ? tile : ball;
    int units = Math.ceilDiv(to - from, unit);
    int least = Math.ceilDiv(units, SMALLEST_SHARE);
    int nearerLeft = arrange(order, from, to, left, right);
    int middle = from + unit * Math.clamp((nearerLeft + unit / 2) / unit, least, units - least);
    split(from, middle, ball, tile);
    split(middle, to, ball, tile);
  }

  /** Sorts rows from one centre's side to the other's, and counts those on the first. */
  private int arrange(int[] rows, int from, int to, int[] left, int[] right) {
    int halves = 0;
    for (int i = from; i < to; i++) {
      int lean = distance(left, rows[i]) - distance(right, rows[i]);
      keys[i] = (long) lean << 32 | rows[i];
      halves += 1 - Integer.signum(lean);
    }
    Arrays.sort(keys, from, to);
    for (int i = from; i < to; i++) {
      rows[i] = (int) keys[i];
    }
    return halves / 2;
  }

  private int[] sample(int from, int to) {
    int[] sample = new int[Math.min(SAMPLE, to - from)];
    Arrays.setAll(sample, i -> order[from + (int) ((long) i * (to - from) / sample.length)]);
    return sample;
  }

  private int[] farthest(int[] rows, int[] code) {
    long farthest = 0;
    for (int row : rows) {
      farthest = Math.max(farthest, (long) distance(code, row) << 32 | row);
    }
    return Arrays.copyOfRange(codes, (int) farthest * words, ((int) farthest + 1) * words);
  }

  private int[] majority(int[] rows, int from, int to) {
    int[] centre = new int[words];
    for (int word = 0; word < words; word++) {
      for (int shift = 0; shift < Byte.SIZE; shift++) {
        int votes = 0;
        for (int i = from; i < to; i++) {
          votes += codes[rows[i] * words + word] >>> shift & 0x01010101;
        }
        for (int bit = 0; bit < Integer.SIZE; bit += Byte.SIZE) {
          centre[word] |= (to - from - 2 * (votes >>> bit & 0xff)) >>> 31 << (bit + shift);
        }
      }
    }
    return centre;
  }

  private int distance(int[] code, int row) {
    int distance = 0;
    for (int word = 0; word < words; word++) {
      distance += Integer.bitCount(code[word] ^ codes[row * words + word]);
    }
    return distance;
  }
}
