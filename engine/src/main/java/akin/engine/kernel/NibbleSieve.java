package akin.engine.kernel;

import static akin.engine.kernel.Species.BYTES;
import static akin.engine.kernel.Species.FLOATS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.F2I;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.SUADD;
import static jdk.incubator.vector.VectorOperators.ULE;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/**
 * Sifts blocks of 64 rows of 4-bit codes for one query, by table look-ups.
 *
 * <p>A block holds a class byte per row, then 64 bytes for each pair of coordinates: the even one
 * in the low half of a row's byte, the odd one in the high half.
 */
public final class NibbleSieve {
  /*
   * A table holds the squared difference from the query to each of a coordinate's 16 levels, as a
   * byte. Eight look-ups are summed in bytes, and that sum joins a 16-bit total with a weight of its
   * own, so that large leading coordinates do not saturate and small late ones do not round to zero.
   * Entries round down and sums saturate, so a total never exceeds scale * (squared distance).
   */
  public static final int ROWS = 64;
  public static final int LEVELS = 16;

  private static final int GROUP = 8;
  private static final int MAX_WEIGHT = 257;

  /** One row in 64 costs less to bound by its byte codes than to sift to the end. */
  private static final int FEW = BYTES.length() / ROWS;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private final float[] point;
  private final float[] levels;
  private final int width;
  private final byte[] tables;
  private final short[] weights;
  private final byte[] limits = new byte[BYTES.length()];
  private long bytesRead;

  /** Takes the query and {@link #LEVELS} ascending levels for each coordinate. */
  public NibbleSieve(float[] point, float[] levels) {
    this.point = point;
    this.levels = levels;
    this.width = levels.length / LEVELS;
    this.tables = new byte[width * BYTES.length()];
    this.weights = new short[width / GROUP];
  }

  public static int blockBytes(int width) {
    return ROWS + ROWS * width / 2;
  }

  /** Writes one row into a block. */
  public static void set(byte[] block, int row, int rowClass, byte[] codes) {
    block[row] = (byte) rowClass;
    for (int j = 0; j < codes.length; j += 2) {
      block[ROWS + ROWS * j / 2 + row] = (byte) (codes[j] | codes[j + 1] << 4);
    }
  }

  /** Builds the tables, so that a squared distance of 1 adds {@code scale} to a row's total. */
  public void setScale(double scale) {
    int[] entries = new int[GROUP * LEVELS];
    byte[] narrow = new byte[GROUP * LEVELS];
    for (int first = 0; first < width; first += GROUP) {
      int weight = Math.clamp((long) (scale * usualSum(first) / 255) + 1, 1, MAX_WEIGHT);
      weights[first / GROUP] = (short) weight;
      // The margin covers the four float roundings on the way to an entry.
      fillEntries(first, (float) (scale / weight * (1 - 0x1p-20)), entries);
      for (int i = 0; i < narrow.length; i++) {
        narrow[i] = (byte) Math.min(255, entries[i]);
      }
      for (int j = 0; j < GROUP; j++) {
        repeat(narrow, j * LEVELS, tables, (first + j) * BYTES.length());
      }
    }
  }

  /** Estimates a sum over one group that few rows exceed. */
  private float usualSum(int first) {
    float sum = 0;
    for (int j = first; j < first + GROUP; j++) {
      float low = point[j] - levels[j * LEVELS + 3];
      float high = point[j] - levels[j * LEVELS + LEVELS - 4];
      sum += low * low + high * high;
    }
    return sum;
  }

  private void fillEntries(int first, float factor, int[] entries) {
    for (int i = 0; i < entries.length; i += FLOATS.length()) {
      FloatVector difference =
          FloatVector.fromArray(FLOATS, levels, first * LEVELS + i).sub(point[first + i / LEVELS]);
      ((IntVector) difference.mul(difference).mul(factor).convert(F2I, 0)).intoArray(entries, i);
    }
  }

  /** Copies a table across a vector's width, so that a look-up need not mask its index. */
  private static void repeat(byte[] table, int from, byte[] target, int to) {
    long low = (long) LONGS.get(table, from);
    long high = (long) LONGS.get(table, from + 8);
    for (int i = 0; i < BYTES.length(); i += LEVELS) {
      LONGS.set(target, to + i, low);
      LONGS.set(target, to + i + 8, high);
    }
  }

  /** Lets the rows of one class pass while their total is at most {@code total}. */
  public void setLimit(int rowClass, double total) {
    byte highByte = (byte) (int) Math.min(255, total / 256);
    for (int i = rowClass; i < limits.length; i += LEVELS) {
      limits[i] = highByte;
    }
  }

  /** Returns a bit for each row of the block that may be within its limit. */
  public long sift(MemorySegment codes, long block) {
    long alive = 0;
    for (int row = 0; row < ROWS; row += BYTES.length()) {
      alive |= siftVector(codes, block + row) << row;
    }
    return alive;
  }

  private long siftVector(MemorySegment codes, long start) {
    ByteVector limit =
        ByteVector.fromMemorySegment(BYTES, codes, start, LITTLE_ENDIAN)
            .selectFrom(ByteVector.fromArray(BYTES, limits, 0));
    ShortVector evenRows = ByteVector.zero(BYTES).reinterpretAsShorts();
    ShortVector oddRows = evenRows;
    long alive;
    int first = 0;
    do {
      ByteVector sum = ByteVector.zero(BYTES);
      for (int i = 0; i < GROUP; i += 2) {
        int j = first + i;
        ByteVector pair =
            ByteVector.fromMemorySegment(
                BYTES, codes, start + ROWS + (long) (ROWS / 2) * j, LITTLE_ENDIAN);
        ByteVector low = pair.selectFrom(ByteVector.fromArray(BYTES, tables, j * BYTES.length()));
        ByteVector high =
            pair.reinterpretAsShorts()
                .lanewise(LSHR, 4)
                .reinterpretAsBytes()
                .selectFrom(ByteVector.fromArray(BYTES, tables, (j + 1) * BYTES.length()));
        sum = sum.lanewise(SUADD, low.lanewise(SUADD, high));
      }
      ShortVector sums = sum.reinterpretAsShorts();
      short weight = weights[first / GROUP];
      evenRows = evenRows.lanewise(SUADD, sums.and((short) 0xff).mul(weight));
      oddRows = oddRows.lanewise(SUADD, sums.lanewise(LSHR, 8).mul(weight));
      ByteVector highBytes =
          evenRows.lanewise(LSHR, 8).or(oddRows.and((short) 0xff00)).reinterpretAsBytes();
      alive = highBytes.compare(ULE, limit).toLong();
      first += GROUP;
    } while (first < width && Long.bitCount(alive) > FEW);
    bytesRead += (long) first * BYTES.length() / 2;
    return alive;
  }

  /** Returns how many bytes of codes were read since the last call. */
  public long takeBytesRead() {
    long bytes = bytesRead;
    bytesRead = 0;
    return bytes;
  }
}
