package akin.engine.kernel;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.NibbleColumns.BLOCK;
import static akin.engine.kernel.NibbleTables.STAGE;
import static akin.engine.kernel.NibbleTables.TABLE;
import static akin.engine.kernel.Species.BYTES;
import static akin.engine.kernel.Species.INTS;
import static akin.engine.kernel.Species.SHORTS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.SUADD;
import static jdk.incubator.vector.VectorOperators.SUSUB;
import static jdk.incubator.vector.VectorOperators.UGT;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * Sifts a list of blocks by their 4-bit codes. Each row starts with a 16-bit budget, which its
 * class sets, and each pass takes off the squared differences in 16 more coordinates. A row lives
 * while it has some left. A sieve is scratch space, which any queries of one thread may use in
 * turn.
 */
public final class NibbleSieve {
  /*
   * The unit of work is a strip: the rows of a block that one vector holds. A pass keeps its 16 tables
   * in registers and has no branch or address that depends on the codes, so the CPU runs ahead and the cache
   * misses of several strips overlap. The tables repeat, and selectFrom wraps its indexes, so no
   * nibble needs masking. The pass is written out in full because C2 stops inlining helpers in a
   * method of its size, and would then put vectors on the heap, at three times the cost.
   */

  /** A class's allowance counts this many units of budget. */
  public static final int ALLOWANCE_UNIT = 256;

  public static final int MAX_ALLOWANCE = 255;

  private static final int STRIP = BYTES.length();
  private static final int HALF = SHORTS.length();

  private static final int PAIR = 2 * TABLE;
  private static final VectorShuffle<Integer> REPEAT =
      VectorShuffle.fromOp(INTS, lane -> lane % TABLE);

  /** C2 would rebuild a constant shift count at each use. */
  private static final int[] FOURS = IntStream.generate(() -> 4).limit(INTS.length()).toArray();

  private final short[] floors = new short[HALF];
  private final byte[] allowances = new byte[STRIP];

  /** For each listed strip, the budgets of its even rows and then of its odd rows. */
  private short[] budgets = new short[0];

  /** The strips that are still being sifted: the first slot, above the place of the budgets. */
  private long[] strips = new long[0];

  /** For each of those, a bit for each even and each odd row that outlived the latest pass. */
  private long[] liveRows = new long[0];

  /** The same two for the strips that have left with live rows. */
  private long[] leftStrips = new long[0];

  private long[] leftRows = new long[0];
  private int count;
  private int left;

  @SuppressWarnings("unused")
  private int sink;

  /** Lists some blocks, and gives their rows the allowances of their classes. */
  public void start(NibbleColumns columns, int[] blocks, int blockCount, byte[] allowanceOfClass) {
    count = blockCount * (BLOCK / STRIP);
    left = 0;
    if (strips.length <= count) {
      strips = new long[count + count / 2 + 1];
      budgets = new short[strips.length * STRIP];
      liveRows = new long[strips.length];
      leftStrips = new long[strips.length];
      leftRows = new long[strips.length];
    }
    for (int at = 0; at < STRIP; at += NibbleColumns.LEVELS) {
      System.arraycopy(allowanceOfClass, 0, allowances, at, NibbleColumns.LEVELS);
    }
    ByteVector table = ByteVector.fromArray(BYTES, allowances, 0);
    MemorySegment classes = columns.bytes();
    for (int i = 0; i < count; i++) {
      int slot = blocks[i / (BLOCK / STRIP)] * BLOCK + i % (BLOCK / STRIP) * STRIP;
      strips[i] = (long) slot << 32 | (long) i * STRIP;
      ShortVector both =
          ByteVector.fromMemorySegment(BYTES, classes, slot, LITTLE_ENDIAN)
              .selectFrom(table)
              .reinterpretAsShorts();
      both.lanewise(LSHL, 8).intoArray(budgets, i * STRIP);
      both.and((short) 0xff00).intoArray(budgets, i * STRIP + HALF);
    }
  }

  private static int slot(long strip) {
    return (int) (strip >>> 32);
  }

  /** Returns the bytes that the next pass will read; none once all strips have died or left. */
  public int bytesAhead() {
    return count * STRIP * STAGE / 2;
  }

  /** Fetches the codes of the next pass. It pays where strips are too far apart to be a stream. */
  public void prefetch(NibbleColumns columns, NibbleTables query, int stage) {
    MemorySegment codes = columns.bytes();
    int sum = 0;
    for (int pair = stage * STAGE / 2; pair < (stage + 1) * STAGE / 2; pair++) {
      long column = columns.column(query.pairs[pair]);
      for (int i = 0; i < count; i++) {
        sum += codes.get(BYTE, column + slot(strips[i]));
      }
    }
    sink += sum;
  }

  /**
   * Runs one stage.
   *
   * @param floor a row dies once its budget is no more than this
   * @param few a strip leaves once no more than this many of its rows live
   */
  public void pass(NibbleColumns columns, NibbleTables query, int stage, int floor, int few) {
    Arrays.fill(floors, (short) floor);
    spend(columns, query, stage);
    int kept = 0;
    int gone = left;
    for (int i = 0; i < count; i++) {
      long strip = strips[i];
      long live = liveRows[i];
      strips[kept] = strip;
      leftStrips[gone] = strip;
      leftRows[gone] = live;
      int rows = Long.bitCount(live);
      kept += (few - rows) >>> 31;
      gone += (-rows & ~(few - rows)) >>> 31;
    }
    count = kept;
    left = gone;
  }

  private void spend(NibbleColumns columns, NibbleTables query, int stage) {
    MemorySegment codes = columns.bytes();
    int[] pairs = query.pairs;
    int[] tables = query.tables;
    int first = stage * STAGE / 2;
    long columnA = columns.column(pairs[first]);
    long columnB = columns.column(pairs[first + 1]);
    long columnC = columns.column(pairs[first + 2]);
    long columnD = columns.column(pairs[first + 3]);
    long columnE = columns.column(pairs[first + 4]);
    long columnF = columns.column(pairs[first + 5]);
    long columnG = columns.column(pairs[first + 6]);
    long columnH = columns.column(pairs[first + 7]);
    ShortVector earlyWeight = ShortVector.broadcast(SHORTS, query.weights[2 * stage]);
    ShortVector lateWeight = ShortVector.broadcast(SHORTS, query.weights[2 * stage + 1]);
    ShortVector floor = ShortVector.fromArray(SHORTS, floors, 0);
    IntVector four = IntVector.fromArray(INTS, FOURS, 0);
    ByteVector t0 =
        IntVector.fromArray(INTS, tables, pairs[first] * PAIR)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t1 =
        IntVector.fromArray(INTS, tables, pairs[first] * PAIR + TABLE)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t2 =
        IntVector.fromArray(INTS, tables, pairs[first + 1] * PAIR)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t3 =
        IntVector.fromArray(INTS, tables, pairs[first + 1] * PAIR + TABLE)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t4 =
        IntVector.fromArray(INTS, tables, pairs[first + 2] * PAIR)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t5 =
        IntVector.fromArray(INTS, tables, pairs[first + 2] * PAIR + TABLE)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t6 =
        IntVector.fromArray(INTS, tables, pairs[first + 3] * PAIR)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t7 =
        IntVector.fromArray(INTS, tables, pairs[first + 3] * PAIR + TABLE)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t8 =
        IntVector.fromArray(INTS, tables, pairs[first + 4] * PAIR)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t9 =
        IntVector.fromArray(INTS, tables, pairs[first + 4] * PAIR + TABLE)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t10 =
        IntVector.fromArray(INTS, tables, pairs[first + 5] * PAIR)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t11 =
        IntVector.fromArray(INTS, tables, pairs[first + 5] * PAIR + TABLE)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t12 =
        IntVector.fromArray(INTS, tables, pairs[first + 6] * PAIR)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t13 =
        IntVector.fromArray(INTS, tables, pairs[first + 6] * PAIR + TABLE)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t14 =
        IntVector.fromArray(INTS, tables, pairs[first + 7] * PAIR)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t15 =
        IntVector.fromArray(INTS, tables, pairs[first + 7] * PAIR + TABLE)
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    for (int i = 0; i < count; i++) {
      long slot = strips[i] >>> 32;
      int at = (int) strips[i];
      ByteVector a = ByteVector.fromMemorySegment(BYTES, codes, columnA + slot, LITTLE_ENDIAN);
      ByteVector b = ByteVector.fromMemorySegment(BYTES, codes, columnB + slot, LITTLE_ENDIAN);
      ByteVector c = ByteVector.fromMemorySegment(BYTES, codes, columnC + slot, LITTLE_ENDIAN);
      ByteVector d = ByteVector.fromMemorySegment(BYTES, codes, columnD + slot, LITTLE_ENDIAN);
      ByteVector e = ByteVector.fromMemorySegment(BYTES, codes, columnE + slot, LITTLE_ENDIAN);
      ByteVector f = ByteVector.fromMemorySegment(BYTES, codes, columnF + slot, LITTLE_ENDIAN);
      ByteVector g = ByteVector.fromMemorySegment(BYTES, codes, columnG + slot, LITTLE_ENDIAN);
      ByteVector h = ByteVector.fromMemorySegment(BYTES, codes, columnH + slot, LITTLE_ENDIAN);
      ShortVector early =
          a.selectFrom(t0)
              .lanewise(SUADD, b.selectFrom(t2))
              .lanewise(SUADD, c.selectFrom(t4))
              .lanewise(SUADD, d.selectFrom(t6))
              .lanewise(
                  SUADD,
                  a.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t1))
              .lanewise(
                  SUADD,
                  b.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t3))
              .lanewise(
                  SUADD,
                  c.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t5))
              .lanewise(
                  SUADD,
                  d.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t7))
              .reinterpretAsShorts();
      ShortVector late =
          e.selectFrom(t8)
              .lanewise(SUADD, f.selectFrom(t10))
              .lanewise(SUADD, g.selectFrom(t12))
              .lanewise(SUADD, h.selectFrom(t14))
              .lanewise(
                  SUADD,
                  e.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t9))
              .lanewise(
                  SUADD,
                  f.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t11))
              .lanewise(
                  SUADD,
                  g.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t13))
              .lanewise(
                  SUADD,
                  h.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t15))
              .reinterpretAsShorts();
      ShortVector even =
          ShortVector.fromArray(SHORTS, budgets, at)
              .lanewise(SUSUB, early.and((short) 0xff).mul(earlyWeight))
              .lanewise(SUSUB, late.and((short) 0xff).mul(lateWeight));
      ShortVector odd =
          ShortVector.fromArray(SHORTS, budgets, at + HALF)
              .lanewise(SUSUB, early.lanewise(LSHR, 8).mul(earlyWeight))
              .lanewise(SUSUB, late.lanewise(LSHR, 8).mul(lateWeight));
      long live = even.compare(UGT, floor).toLong() | odd.compare(UGT, floor).toLong() << 32;
      even.intoArray(budgets, at);
      odd.intoArray(budgets, at + HALF);
      liveRows[i] = live;
    }
  }

  /** Moves the slots of rows that have left alive into an array, while it has room for a block. */
  public int takeSurvivors(int[] slots) {
    int taken = 0;
    while (left > 0 && taken + STRIP <= slots.length) {
      left--;
      for (long live = leftRows[left]; live != 0; live &= live - 1) {
        int bit = Long.numberOfTrailingZeros(live);
        slots[taken++] = slot(leftStrips[left]) + 2 * (bit & 31) + (bit >> 5);
      }
    }
    return taken;
  }

  /** Returns the budget of the listed row at an index, if no strip has died or left. */
  public int budget(int index) {
    int row = index % STRIP;
    return Short.toUnsignedInt(budgets[index - row + row / 2 + row % 2 * HALF]);
  }

  /** Stores under each listed slot how many whole allowance units its row has left. */
  public void storeAllowances(byte[] target) {
    for (int i = 0; i < count; i++) {
      ShortVector.fromArray(SHORTS, budgets, i * STRIP)
          .lanewise(LSHR, 8)
          .or(ShortVector.fromArray(SHORTS, budgets, i * STRIP + HALF).and((short) 0xff00))
          .reinterpretAsBytes()
          .intoArray(target, slot(strips[i]));
    }
  }
}
