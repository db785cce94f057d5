package akin.engine.kernel;

import static akin.engine.kernel.CellGrid.BLOCK;
import static akin.engine.kernel.CellGrid.CELLS;
import static akin.engine.kernel.CellGrid.PASS;
import static akin.engine.kernel.CellGrid.QUARTER;
import static akin.engine.kernel.Species.BYTES;
import static akin.engine.kernel.Species.FLOATS;
import static akin.engine.kernel.Species.SHORTS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * Looks the codes of a {@link CellGrid} up in tables of bytes, and keeps each row's sum or maximum.
 * For one thread at a time.
 */
public final class CellKernel {
  /*
   * A pass keeps 8 tables in registers and reads one stream of codes, which the CPU fetches ahead
   * better than several. The tables repeat, and selectFrom wraps its indexes, so no nibble needs
   * masking. As in NibbleSieve, the pass is written out because C2 would not inline its helpers.
   */

  /** The coordinates of a table. */
  public static final int GROUP = 64;

  /** Two entries add up within a byte. */
  public static final int MAX_ENTRY = 127;

  /**
   * An entry for each cell of each coordinate in a group, and room to read a vector at the last.
   *
   * @param first the group's first coordinate
   * @param unit what an entry of 1 stands for
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Table(int first, byte[] entries, float unit) {
    public static final int LENGTH = GROUP * CELLS + BLOCK;
  }

  private static final int STRIP = BYTES.length();
  private static final int HALF = SHORTS.length();
  private static final VectorShuffle<Byte> REPEAT = VectorShuffle.fromOp(BYTES, i -> i % CELLS);

  private final CellGrid grid;
  private final boolean sums;

  /** For each strip of a tile, what its even bytes have come to, and then its odd bytes. */
  private final short[] counts;

  public CellKernel(CellGrid grid, boolean sums) {
    this.grid = grid;
    this.sums = sums;
    this.counts = new short[grid.tileRows(0)];
  }

  /** Joins a table's entries to the totals of the tile that starts at a row. */
  public void apply(Table table, int tile, float[] totals) {
    int rows = grid.tileRows(tile);
    Arrays.fill(counts, (short) 0);
    for (int j = 0; j < Math.min(GROUP, grid.coordinates() - table.first); j += PASS) {
      long start = grid.offset(tile, table.first + j);
      for (int lane = 0; lane < BLOCK; lane += STRIP) {
        pass(grid.bytes(), start + lane, lane, rows / BLOCK, table.entries, j * CELLS);
      }
    }
    for (int strip = 0; strip < rows; strip += STRIP) {
      int row = tile + (strip & -BLOCK) + (strip & (BLOCK - 1)) / Integer.BYTES;
      join(strip, table.unit, totals, row);
      join(strip + HALF, table.unit, totals, row + QUARTER);
    }
  }

  /** Takes one strip of each block: the rows that a vector holds, from a lane on. */
  private void pass(
      MemorySegment codes, long start, int lane, int blocks, byte[] entries, int first) {
    ByteVector t0 = ByteVector.fromArray(BYTES, entries, first).rearrange(REPEAT);
    ByteVector t1 = ByteVector.fromArray(BYTES, entries, first + CELLS).rearrange(REPEAT);
    ByteVector t2 = ByteVector.fromArray(BYTES, entries, first + 2 * CELLS).rearrange(REPEAT);
    ByteVector t3 = ByteVector.fromArray(BYTES, entries, first + 3 * CELLS).rearrange(REPEAT);
    ByteVector t4 = ByteVector.fromArray(BYTES, entries, first + 4 * CELLS).rearrange(REPEAT);
    ByteVector t5 = ByteVector.fromArray(BYTES, entries, first + 5 * CELLS).rearrange(REPEAT);
    ByteVector t6 = ByteVector.fromArray(BYTES, entries, first + 6 * CELLS).rearrange(REPEAT);
    ByteVector t7 = ByteVector.fromArray(BYTES, entries, first + 7 * CELLS).rearrange(REPEAT);
    for (int block = 0; block < blocks; block++) {
      long at = start + block * (BLOCK * PASS / 2L);
      int strip = block * BLOCK + lane;
      ByteVector a = ByteVector.fromMemorySegment(BYTES, codes, at, LITTLE_ENDIAN);
      ByteVector b = ByteVector.fromMemorySegment(BYTES, codes, at + BLOCK, LITTLE_ENDIAN);
      ByteVector c = ByteVector.fromMemorySegment(BYTES, codes, at + 2 * BLOCK, LITTLE_ENDIAN);
      ByteVector d = ByteVector.fromMemorySegment(BYTES, codes, at + 3 * BLOCK, LITTLE_ENDIAN);
      ByteVector e = a.reinterpretAsInts().lanewise(LSHR, 4).reinterpretAsBytes().selectFrom(t1);
      ByteVector f = b.reinterpretAsInts().lanewise(LSHR, 4).reinterpretAsBytes().selectFrom(t3);
      ByteVector g = c.reinterpretAsInts().lanewise(LSHR, 4).reinterpretAsBytes().selectFrom(t5);
      ByteVector h = d.reinterpretAsInts().lanewise(LSHR, 4).reinterpretAsBytes().selectFrom(t7);
      a = a.selectFrom(t0);
      b = b.selectFrom(t2);
      c = c.selectFrom(t4);
      d = d.selectFrom(t6);
      ShortVector even = ShortVector.fromArray(SHORTS, counts, strip);
      ShortVector odd = ShortVector.fromArray(SHORTS, counts, strip + HALF);
      if (sums) {
        // Two rows share a short. Their sum as one number, less that of the odd, leaves the even.
        ShortVector w = a.add(e).reinterpretAsShorts();
        ShortVector x = b.add(f).reinterpretAsShorts();
        ShortVector y = c.add(g).reinterpretAsShorts();
        ShortVector z = d.add(h).reinterpretAsShorts();
        ShortVector upper =
            w.lanewise(LSHR, 8)
                .add(x.lanewise(LSHR, 8))
                .add(y.lanewise(LSHR, 8).add(z.lanewise(LSHR, 8)));
        even.add(w.add(x).add(y.add(z)).sub(upper.lanewise(LSHL, 8))).intoArray(counts, strip);
        odd.add(upper).intoArray(counts, strip + HALF);
      } else {
        ShortVector both = a.max(e).max(b.max(f)).max(c.max(g).max(d.max(h))).reinterpretAsShorts();
        even.max(both.and((short) 0xff)).intoArray(counts, strip);
        odd.max(both.lanewise(LSHR, 8)).intoArray(counts, strip + HALF);
      }
    }
  }

  private void join(int at, float unit, float[] totals, int row) {
    IntVector both = ShortVector.fromArray(SHORTS, counts, at).reinterpretAsInts();
    join(both.and(0xffff), unit, totals, row);
    join(both.lanewise(LSHR, 16), unit, totals, row + 2 * QUARTER);
  }

  private void join(IntVector count, float unit, float[] totals, int row) {
    FloatVector cost = ((FloatVector) count.convert(I2F, 0)).mul(unit);
    FloatVector total = FloatVector.fromArray(FLOATS, totals, row);
    if (sums) {
      total.add(cost).intoArray(totals, row);
    } else {
      // Floats that are not negative compare as their bits do, in far fewer instructions.
      total
          .reinterpretAsInts()
          .max(cost.reinterpretAsInts())
          .reinterpretAsFloats()
          .intoArray(totals, row);
    }
  }
}
