package akin.engine.distance.edit;

import java.util.Arrays;

/** Computes edit distances from one query, 64 cells of the table at a time. */
final class Myers {
  /*
   * The bit-vector method of Myers (JACM 1999), within the band of Ukkonen (Information and Control
   * 1985). The paper goes column by column, which takes a mask for each symbol and each 64 rows. We
   * finish a stripe of 64 rows before the next, so one mask for each symbol will do, and memory is
   * linear for any alphabet.
   *
   * A cell outside the band counts as one more than its neighbour. That is the cost of a real path, so
   * no value is too low, and the band holds every path that is within the limit.
   */

  /** Wider limits are tried in steps, so that long, similar strings cost length times distance. */
  private static final int FIRST_TRY = 256;

  private static final int GROWTH = 4;

  /** How a cell differs from its left neighbour; 0 if it does not. */
  private static final byte RISES = 1;

  private static final byte FALLS = 2;

  private final int[] query;

  /** For each symbol, the rows of the stripe that have it. */
  private final long[] matches;

  private int stripe;

  /** The differences along the last row that is done. */
  private byte[] steps = new byte[0];

  Myers(int[] query, int symbols) {
    this.query = query;
    this.matches = new long[symbols];
    toggleStripe();
  }

  /** Returns the distance to the start of a text, or any value above a limit that it exceeds. */
  int distance(int[] text, int length, int limit) {
    int gap = Math.abs(length - query.length);
    int most = Math.max(length, query.length);
    if (gap > limit || gap == most) {
      return gap;
    }
    if (steps.length < length) {
      steps = new byte[text.length];
    }
    int widest = Math.min(limit, most);
    for (int band = gap + FIRST_TRY; band * GROWTH <= widest; band *= GROWTH) {
      int found = within(text, length, band);
      if (found <= band) {
        return found;
      }
    }
    return within(text, length, widest);
  }

  private int within(int[] text, int length, int limit) {
    int surplus = length - query.length;
    int behind = (limit - surplus) / 2;
    int ahead = (limit + surplus) / 2;
    Arrays.fill(steps, 0, length, RISES);
    int left = 0;
    int corner = 0;
    int diagonal = 0;
    // Values never fall along the diagonal that ends in the last cell.
    for (int top = 0; top < query.length && diagonal <= limit; top += Long.SIZE) {
      int bottom = Math.min(top + Long.SIZE, query.length);
      selectStripe(top);
      sweep(text, left, Math.min(length, bottom + ahead), bottom - top - 1);
      int nextLeft = Math.max(0, bottom - behind);
      corner += bottom - top + rise(left, nextLeft);
      left = nextLeft;
      diagonal = bottom + surplus < 0 ? 0 : corner + rise(left, bottom + surplus);
    }
    return diagonal;
  }

  private void sweep(int[] text, int from, int to, int lastRow) {
    long up = -1;
    long down = 0;
    for (int column = from; column < to; column++) {
      long risesAbove = steps[column] & RISES;
      long fallsAbove = steps[column] >> 1;
      long match = matches[text[column]] | fallsAbove;
      long level = (((match & up) + up) ^ up) | match | down;
      long rises = down | ~(level | up);
      long falls = up & level;
      steps[column] = (byte) ((rises >>> lastRow & 1) | (falls >>> lastRow & 1) * FALLS);
      rises = rises << 1 | risesAbove;
      up = falls << 1 | fallsAbove | ~(level | rises);
      down = rises & level;
    }
  }

  private int rise(int from, int to) {
    int sum = 0;
    for (int column = from; column < to; column++) {
      sum += (steps[column] & RISES) - (steps[column] >> 1);
    }
    return sum;
  }

  private void selectStripe(int top) {
    if (top != stripe) {
      toggleStripe();
      stripe = top;
      toggleStripe();
    }
  }

  private void toggleStripe() {
    for (int row = stripe; row < Math.min(stripe + Long.SIZE, query.length); row++) {
      matches[query[row]] ^= 1L << (row - stripe);
    }
  }
}
