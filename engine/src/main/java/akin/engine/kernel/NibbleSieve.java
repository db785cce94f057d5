package akin.engine.kernel;

import static akin.engine.kernel.NibbleColumns.BLOCK;
import static akin.engine.kernel.NibbleTables.STAGE;
import static akin.engine.kernel.NibbleTables.TABLE;
import static akin.engine.kernel.Species.BYTES;
import static akin.engine.kernel.Species.FLOATS;
import static akin.engine.kernel.Species.INTS;
import static akin.engine.kernel.Species.SHORTS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.SUADD;
import static jdk.incubator.vector.VectorOperators.SUSUB;
import static jdk.incubator.vector.VectorOperators.UGT;
import static jdk.incubator.vector.VectorOperators.UMAX;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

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
  private static final VectorSpecies<Short> HALF_SHORTS = Species.of(short.class, Species.BITS / 2);
  private static final long EVEN_BITS = 0x5555555555555555L;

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

  /** Where a pass lists the strips that outlive it. */
  private long[] kept = new long[0];

  private int count;

  /** Lists some blocks, and gives their rows the allowances of their classes. */
  public void start(NibbleColumns columns, int[] blocks, int blockCount, byte[] allowanceOfClass) {
    count = blockCount * (BLOCK / STRIP);
    if (strips.length < count) {
      strips = new long[count + count / 2];
      kept = new long[strips.length];
      budgets = new short[strips.length * STRIP];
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

  /** Ends the listed rows that lack a bit in their block's long. Comes before the first pass. */
  public void keepOnly(long[] mask) {
    int alive = 0;
    for (int i = 0; i < count; i++) {
      long strip = strips[i];
      long bits = mask[slot(strip) / BLOCK] >>> (slot(strip) % BLOCK) & -1L >>> (BLOCK - STRIP);
      for (int odd = 0; odd < 2; odd++) {
        int at = (int) strip + odd * HALF;
        VectorMask<Short> kept = VectorMask.fromLong(SHORTS, Long.compress(bits, EVEN_BITS << odd));
        ShortVector.zero(SHORTS)
            .blend(ShortVector.fromArray(SHORTS, budgets, at), kept)
            .intoArray(budgets, at);
      }
      strips[alive] = strip;
      alive += bits != 0 ? 1 : 0;
    }
    count = alive;
  }

  private static int slot(long strip) {
    return (int) (strip >>> 32);
  }

  /** Returns the bytes that the next pass will read; none once all strips have died. */
  public int bytesAhead() {
    return count * STRIP * STAGE / 2;
  }

  /** Runs one stage. A strip dies once none of its rows has more budget left than {@code floor}. */
  public void pass(NibbleColumns columns, NibbleTables query, int stage, int floor) {
    Arrays.fill(floors, (short) floor);
    count = spend(columns, query, stage);
    long[] earlier = strips;
    strips = kept;
    kept = earlier;
  }

  /** Runs all stages, and lets no strip die. */
  public void passAll(NibbleColumns columns, NibbleTables query) {
    for (int stage = 0; stage < query.stages(); stage++) {
      spend(columns, query, stage);
    }
  }

  /** Updates the budgets, lists the strips to keep, and returns their number. */
  public int spend(NibbleColumns columns, NibbleTables query, int stage) {
    MemorySegment codes = columns.bytes();
    int[] pairs = query.pairs;
    int[] starts = query.starts;
    int[] tables = query.tables;
    int first = stage * STAGE;
    long columnA = columns.column(pairs[first / 2]);
    long columnB = columns.column(pairs[first / 2 + 1]);
    long columnC = columns.column(pairs[first / 2 + 2]);
    long columnD = columns.column(pairs[first / 2 + 3]);
    long columnE = columns.column(pairs[first / 2 + 4]);
    long columnF = columns.column(pairs[first / 2 + 5]);
    long columnG = columns.column(pairs[first / 2 + 6]);
    long columnH = columns.column(pairs[first / 2 + 7]);
    ShortVector earlyWeight = ShortVector.broadcast(SHORTS, query.weights[2 * stage]);
    ShortVector lateWeight = ShortVector.broadcast(SHORTS, query.weights[2 * stage + 1]);
    ShortVector floor = ShortVector.fromArray(SHORTS, floors, 0);
    IntVector four = IntVector.fromArray(INTS, FOURS, 0);
    ByteVector t0 =
        IntVector.fromArray(INTS, tables, starts[first]).rearrange(REPEAT).reinterpretAsBytes();
    ByteVector t1 =
        IntVector.fromArray(INTS, tables, starts[first + 1]).rearrange(REPEAT).reinterpretAsBytes();
    ByteVector t2 =
        IntVector.fromArray(INTS, tables, starts[first + 2]).rearrange(REPEAT).reinterpretAsBytes();
    ByteVector t3 =
        IntVector.fromArray(INTS, tables, starts[first + 3]).rearrange(REPEAT).reinterpretAsBytes();
    ByteVector t4 =
        IntVector.fromArray(INTS, tables, starts[first + 4]).rearrange(REPEAT).reinterpretAsBytes();
    ByteVector t5 =
        IntVector.fromArray(INTS, tables, starts[first + 5]).rearrange(REPEAT).reinterpretAsBytes();
    ByteVector t6 =
        IntVector.fromArray(INTS, tables, starts[first + 6]).rearrange(REPEAT).reinterpretAsBytes();
    ByteVector t7 =
        IntVector.fromArray(INTS, tables, starts[first + 7]).rearrange(REPEAT).reinterpretAsBytes();
    ByteVector t8 =
        IntVector.fromArray(INTS, tables, starts[first + 8]).rearrange(REPEAT).reinterpretAsBytes();
    ByteVector t9 =
        IntVector.fromArray(INTS, tables, starts[first + 9]).rearrange(REPEAT).reinterpretAsBytes();
    ByteVector t10 =
        IntVector.fromArray(INTS, tables, starts[first + 10])
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t11 =
        IntVector.fromArray(INTS, tables, starts[first + 11])
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t12 =
        IntVector.fromArray(INTS, tables, starts[first + 12])
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t13 =
        IntVector.fromArray(INTS, tables, starts[first + 13])
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t14 =
        IntVector.fromArray(INTS, tables, starts[first + 14])
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    ByteVector t15 =
        IntVector.fromArray(INTS, tables, starts[first + 15])
            .rearrange(REPEAT)
            .reinterpretAsBytes();
    int alive = 0;
    for (int i = 0; i < count; i++) {
      long strip = strips[i];
      long slot = strip >>> 32;
      int at = (int) strip;
      ByteVector a = ByteVector.fromMemorySegment(BYTES, codes, columnA + slot, LITTLE_ENDIAN);
      ByteVector b = ByteVector.fromMemorySegment(BYTES, codes, columnB + slot, LITTLE_ENDIAN);
      ByteVector c = ByteVector.fromMemorySegment(BYTES, codes, columnC + slot, LITTLE_ENDIAN);
      ByteVector d = ByteVector.fromMemorySegment(BYTES, codes, columnD + slot, LITTLE_ENDIAN);
      ByteVector e = ByteVector.fromMemorySegment(BYTES, codes, columnE + slot, LITTLE_ENDIAN);
      ByteVector f = ByteVector.fromMemorySegment(BYTES, codes, columnF + slot, LITTLE_ENDIAN);
      ByteVector g = ByteVector.fromMemorySegment(BYTES, codes, columnG + slot, LITTLE_ENDIAN);
      ByteVector h = ByteVector.fromMemorySegment(BYTES, codes, columnH + slot, LITTLE_ENDIAN);
      a =
          a.selectFrom(t0)
              .lanewise(
                  SUADD,
                  a.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t1));
      b =
          b.selectFrom(t2)
              .lanewise(
                  SUADD,
                  b.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t3));
      c =
          c.selectFrom(t4)
              .lanewise(
                  SUADD,
                  c.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t5));
      d =
          d.selectFrom(t6)
              .lanewise(
                  SUADD,
                  d.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t7));
      e =
          e.selectFrom(t8)
              .lanewise(
                  SUADD,
                  e.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t9));
      f =
          f.selectFrom(t10)
              .lanewise(
                  SUADD,
                  f.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t11));
      g =
          g.selectFrom(t12)
              .lanewise(
                  SUADD,
                  g.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t13));
      h =
          h.selectFrom(t14)
              .lanewise(
                  SUADD,
                  h.reinterpretAsInts().lanewise(LSHR, four).reinterpretAsBytes().selectFrom(t15));
      ShortVector early =
          a.lanewise(SUADD, b).lanewise(SUADD, c.lanewise(SUADD, d)).reinterpretAsShorts();
      ShortVector late =
          e.lanewise(SUADD, f).lanewise(SUADD, g.lanewise(SUADD, h)).reinterpretAsShorts();
      ShortVector even =
          ShortVector.fromArray(SHORTS, budgets, at)
              .lanewise(SUSUB, early.and((short) 0xff).mul(earlyWeight))
              .lanewise(SUSUB, late.and((short) 0xff).mul(lateWeight));
      ShortVector odd =
          ShortVector.fromArray(SHORTS, budgets, at + HALF)
              .lanewise(SUSUB, early.lanewise(LSHR, 8).mul(earlyWeight))
              .lanewise(SUSUB, late.lanewise(LSHR, 8).mul(lateWeight));
      even.intoArray(budgets, at);
      odd.intoArray(budgets, at + HALF);
      kept[alive] = strip;
      alive += (int) (-even.lanewise(UMAX, odd).compare(UGT, floor).toLong() >>> 63);
    }
    return alive;
  }

  /** Takes a row that has outlived the passes. */
  public interface Survivors {
    void add(int slot, int budget);
  }

  /** Hands over the rows that outlived the latest pass. */
  public void takeSurvivors(Survivors survivors) {
    for (int i = 0; i < count; i++) {
      for (int odd = 0; odd < 2; odd++) {
        int at = (int) strips[i] + odd * HALF;
        for (long live = aboveFloor(at); live != 0; live &= live - 1) {
          int lane = Long.numberOfTrailingZeros(live);
          survivors.add(slot(strips[i]) + 2 * lane + odd, Short.toUnsignedInt(budgets[at + lane]));
        }
      }
    }
  }

  private long aboveFloor(int at) {
    return ShortVector.fromArray(SHORTS, budgets, at)
        .compare(UGT, ShortVector.fromArray(SHORTS, floors, 0))
        .toLong();
  }

  /** Returns the budget of the listed row at an index, if no strip has died. */
  public int budget(int index) {
    return Short.toUnsignedInt(budgets[placeOf(index)]);
  }

  /** Returns where that budget is kept. */
  public static int placeOf(int index) {
    int row = index % STRIP;
    return index - row + row / 2 + row % 2 * HALF;
  }

  /**
   * For each place, counted from {@code first}, stores the root of what its row has spent of the
   * greatest allowance, less its error, each times a factor. That is rounded down, or is 0 if
   * negative.
   */
  public void storeGaps(float perRoot, float[] errors, int first, float perError, short[] gaps) {
    for (int i = 0; i < count * STRIP; i += FLOATS.length()) {
      IntVector left =
          (IntVector)
              ShortVector.fromArray(HALF_SHORTS, budgets, i)
                  .convertShape(VectorOperators.ZERO_EXTEND_S2I, INTS, 0);
      FloatVector spent =
          (FloatVector)
              left.neg().add(MAX_ALLOWANCE * ALLOWANCE_UNIT).convert(VectorOperators.I2F, 0);
      FloatVector gap =
          spent
              .sqrt()
              .mul(perRoot)
              .sub(FloatVector.fromArray(FLOATS, errors, first + i).mul(perError));
      // As in NibbleTables, adding 1.5 * 2^23 leaves the nearest integer in the low bits.
      IntVector whole =
          gap.sub(0.5f)
              .reinterpretAsInts()
              .max(0)
              .reinterpretAsFloats()
              .add(0x1.8p23f)
              .reinterpretAsInts();
      ((ShortVector) whole.convertShape(VectorOperators.I2S, HALF_SHORTS, 0))
          .intoArray(gaps, first + i);
    }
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
