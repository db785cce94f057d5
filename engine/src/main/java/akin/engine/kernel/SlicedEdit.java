package akin.engine.kernel;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Species.LONGS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.LongVector;

/**
 * Computes the edit distances from one query to a block of 512 strings at once. Symbols are 5-bit
 * classes. A column holds one position of all strings, as a plane of 512 bits for each bit of the
 * class; class 0 follows the end of a string.
 */
public final class SlicedEdit {
  /*
   * Neighbouring cells of the table differ by -1, 0 or 1, so a cell is a circuit of five gates over
   * those differences (Myers, JACM 1999). Myers puts a column in a word, and needs an addition and
   * shifts to pass its carries. We give each string one bit of a vector, and need only the gates. The
   * band is then exact to the cell, and the distances add up in counters that are sliced likewise.
   *
   * A cell outside the band counts as one more than its neighbour, so no result is too low, and those
   * within the limit are exact.
   */
  public static final int LANES = 512;
  private static final int PLANES = 5;
  public static final int CLASSES = 1 << PLANES;
  private static final int PLANE_BYTES = LANES / Byte.SIZE;
  public static final int COLUMN_BYTES = PLANES * PLANE_BYTES;

  private static final int WORDS = LANES / Long.SIZE;
  private static final int STRIP = LONGS.length();

  private final int length;

  /** For each symbol of the query and each plane, the bits that turn a match into ones. */
  private final long[] flips;

  /** For each symbol of the query, where its cell is above the one before, and where below. */
  private final long[] steps;

  /** Each distance less the limit less one, so that the sign tells which are within the limit. */
  private final long[] counters = new long[Integer.SIZE * WORDS];

  private int digits;
  private int limit;

  public SlicedEdit(int[] query) {
    length = query.length;
    flips = new long[length * PLANES];
    for (int i = 0; i < flips.length; i++) {
      flips[i] = (query[i / PLANES] >> (i % PLANES) & 1) - 1L;
    }
    steps = new long[2 * STRIP * length];
  }

  /** Sets a symbol in planes that were zero. */
  public static void put(MemorySegment planes, int column, int lane, int symbol) {
    for (int plane = 0; plane < PLANES; plane++) {
      long at = (long) column * COLUMN_BYTES + (long) plane * PLANE_BYTES + lane / Byte.SIZE;
      int bit = (symbol >> plane & 1) << (lane % Byte.SIZE);
      planes.set(BYTE, at, (byte) (planes.get(BYTE, at) | bit));
    }
  }

  /** Measures a block. Some length in its range must be within the limit of the query's. */
  public void run(MemorySegment planes, int firstColumn, int shortest, int longest, int limit) {
    int most = Math.max(length, longest);
    this.limit = Math.min(limit, most);
    digits = Integer.SIZE + 1 - Integer.numberOfLeadingZeros(most);
    int above = (this.limit + Math.min(longest - length, this.limit)) / 2;
    int below = (this.limit + Math.min(length - shortest, this.limit)) / 2;
    for (int word = 0; word < WORDS; word += STRIP) {
      reset(word);
      long at = (long) firstColumn * COLUMN_BYTES + (long) word * Long.BYTES;
      for (int column = 0; column < longest; column++, at += COLUMN_BYTES) {
        advance(
            planes, at, word, Math.max(0, column - above), Math.min(length, column + below + 1));
      }
    }
  }

  private void reset(int word) {
    for (int i = 0; i < length; i++) {
      LongVector.broadcast(LONGS, -1).intoArray(steps, 2 * STRIP * i);
      LongVector.zero(LONGS).intoArray(steps, 2 * STRIP * i + STRIP);
    }
    for (int digit = 0; digit < digits; digit++) {
      LongVector.broadcast(LONGS, -((length - limit - 1L) >> digit & 1))
          .intoArray(counters, digit * WORDS + word);
    }
  }

  private void advance(MemorySegment planes, long at, int word, int from, int to) {
    LongVector a = LongVector.fromMemorySegment(LONGS, planes, at, LITTLE_ENDIAN);
    LongVector b = LongVector.fromMemorySegment(LONGS, planes, at + PLANE_BYTES, LITTLE_ENDIAN);
    LongVector c = LongVector.fromMemorySegment(LONGS, planes, at + 2 * PLANE_BYTES, LITTLE_ENDIAN);
    LongVector d = LongVector.fromMemorySegment(LONGS, planes, at + 3 * PLANE_BYTES, LITTLE_ENDIAN);
    LongVector e = LongVector.fromMemorySegment(LONGS, planes, at + 4 * PLANE_BYTES, LITTLE_ENDIAN);
    LongVector rises = LongVector.broadcast(LONGS, -1);
    LongVector falls = LongVector.zero(LONGS);
    for (int i = from; i < to; i++) {
      LongVector match =
          a.lanewise(XOR, flips[PLANES * i])
              .and(b.lanewise(XOR, flips[PLANES * i + 1]))
              .and(c.lanewise(XOR, flips[PLANES * i + 2]))
              .and(d.lanewise(XOR, flips[PLANES * i + 3]))
              .and(e.lanewise(XOR, flips[PLANES * i + 4]));
      LongVector up = LongVector.fromArray(LONGS, steps, 2 * STRIP * i);
      LongVector down = LongVector.fromArray(LONGS, steps, 2 * STRIP * i + STRIP);
      LongVector level = match.or(down).or(falls);
      falls.or(level.or(rises).not()).intoArray(steps, 2 * STRIP * i);
      rises.and(level).intoArray(steps, 2 * STRIP * i + STRIP);
      rises = down.or(level.or(up).not());
      falls = up.and(level);
    }
    LongVector carry = rises.or(falls).and(a.or(b).or(c).or(d).or(e));
    for (int digit = 0; digit < digits; digit++) {
      LongVector bits = LongVector.fromArray(LONGS, counters, digit * WORDS + word);
      bits.lanewise(XOR, carry).intoArray(counters, digit * WORDS + word);
      carry = carry.and(bits.lanewise(XOR, falls));
    }
  }

  /** Returns the first lane from this one on that is within the limit, or {@link #LANES}. */
  public int nextWithin(int lane) {
    for (; lane < LANES; lane = (lane | (Long.SIZE - 1)) + 1) {
      long signs = counters[(digits - 1) * WORDS + lane / Long.SIZE] >>> lane;
      if (signs != 0) {
        return lane + Long.numberOfTrailingZeros(signs);
      }
    }
    return LANES;
  }

  /** Returns the distance in a lane that is within the limit. */
  public int distance(int lane) {
    int counter = -1;
    for (int digit = digits - 2; digit >= 0; digit--) {
      counter = counter << 1 | (int) (counters[digit * WORDS + lane / Long.SIZE] >>> lane & 1);
    }
    return counter + limit + 1;
  }
}
