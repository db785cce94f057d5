package akin.engine.kernel;

import static akin.engine.kernel.CellGrid.BLOCK;
import static akin.engine.kernel.CellGrid.CELLS;
import static akin.engine.kernel.CellGrid.GROUP;
import static akin.engine.kernel.CellGrid.QUARTER;
import static akin.engine.kernel.Species.BYTES;
import static akin.engine.kernel.Species.FLOATS;
import static akin.engine.kernel.Species.SHORTS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.UMAX;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShuffle;

/** Looks the codes of a {@link CellGrid} up in tables of bytes. For one thread at a time. */
public final class CellKernel {
  /**
   * An unsigned byte for each cell of each coordinate in a group, and 64 spare bytes.
   *
   * @param first the group's first coordinate
   * @param unit what an entry of 1 stands for
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Table(int first, byte[] entries, float unit) {
    public static final int LENGTH = GROUP * CELLS + BLOCK;
  }

  private static final int STRIP = BYTES.length();
  private static final VectorShuffle<Byte> REPEAT = VectorShuffle.fromOp(BYTES, i -> i % CELLS);

  private final CellGrid grid;

  /** Each coordinate's entries fill a vector. As selectFrom wraps, no nibble needs masking. */
  private final byte[] repeated = new byte[GROUP * STRIP];

  public CellKernel(CellGrid grid) {
    this.grid = grid;
  }

  /** Adds their entries to the totals of some whole blocks of rows. */
  public void add(Table table, float[] totals, int from, int to) {
    int pairs = load(table);
    for (int row = from; row < to; row += BLOCK) {
      long block = grid.offset(table.first, row);
      for (int strip = 0; strip < BLOCK; strip += STRIP) {
        addStrip(block + strip, pairs, table.unit, totals, row + strip / Integer.BYTES);
      }
    }
  }

  /** Raises the totals of some whole blocks of rows to their largest entries. */
  public void raise(Table table, float[] totals, int from, int to) {
    int pairs = load(table);
    for (int row = from; row < to; row += BLOCK) {
      long block = grid.offset(table.first, row);
      for (int strip = 0; strip < BLOCK; strip += STRIP) {
        raiseStrip(block + strip, pairs, table.unit, totals, row + strip / Integer.BYTES);
      }
    }
  }

  private int load(Table table) {
    for (int j = 0; j < GROUP; j++) {
      ByteVector.fromArray(BYTES, table.entries, j * CELLS)
          .rearrange(REPEAT)
          .intoArray(repeated, j * STRIP);
    }
    return grid.pairs(table.first);
  }

  private void addStrip(long start, int pairs, float unit, float[] totals, int row) {
    MemorySegment bytes = grid.bytes();
    // Two rows share a short. Their sum as one number, less that of the upper, leaves the lower.
    ShortVector both = ShortVector.zero(SHORTS);
    ShortVector upper = both;
    for (int pair = 0; pair < pairs; pair++) {
      ByteVector codes =
          ByteVector.fromMemorySegment(BYTES, bytes, start + (long) BLOCK * pair, LITTLE_ENDIAN);
      ShortVector even = lookUp(codes, 2 * pair).reinterpretAsShorts();
      ShortVector odd = lookUp(highHalves(codes), 2 * pair + 1).reinterpretAsShorts();
      both = both.add(even.add(odd));
      upper = upper.add(even.lanewise(LSHR, 8).add(odd.lanewise(LSHR, 8)));
    }
    IntVector lowers = both.sub(upper.lanewise(LSHL, 8)).reinterpretAsInts();
    IntVector uppers = upper.reinterpretAsInts();
    addTo(totals, row, lowers.and(0xffff), unit);
    addTo(totals, row + QUARTER, uppers.and(0xffff), unit);
    addTo(totals, row + 2 * QUARTER, lowers.lanewise(LSHR, 16), unit);
    addTo(totals, row + 3 * QUARTER, uppers.lanewise(LSHR, 16), unit);
  }

  private void raiseStrip(long start, int pairs, float unit, float[] totals, int row) {
    MemorySegment bytes = grid.bytes();
    ByteVector largest = ByteVector.zero(BYTES);
    for (int pair = 0; pair < pairs; pair++) {
      ByteVector codes =
          ByteVector.fromMemorySegment(BYTES, bytes, start + (long) BLOCK * pair, LITTLE_ENDIAN);
      ByteVector odd = lookUp(highHalves(codes), 2 * pair + 1);
      largest = largest.lanewise(UMAX, lookUp(codes, 2 * pair).lanewise(UMAX, odd));
    }
    IntVector fours = largest.reinterpretAsInts();
    for (int quarter = 0; quarter < Integer.BYTES; quarter++) {
      int at = row + quarter * QUARTER;
      // Floats that are not negative compare as their bits do, in far fewer instructions.
      times(fours.lanewise(LSHR, 8 * quarter).and(0xff), unit)
          .reinterpretAsInts()
          .max(FloatVector.fromArray(FLOATS, totals, at).reinterpretAsInts())
          .reinterpretAsFloats()
          .intoArray(totals, at);
    }
  }

  private ByteVector lookUp(ByteVector codes, int coordinate) {
    return codes.selectFrom(ByteVector.fromArray(BYTES, repeated, coordinate * STRIP));
  }

  private static ByteVector highHalves(ByteVector codes) {
    return codes.reinterpretAsInts().lanewise(LSHR, 4).reinterpretAsBytes();
  }

  private static void addTo(float[] totals, int row, IntVector counts, float unit) {
    times(counts, unit).add(FloatVector.fromArray(FLOATS, totals, row)).intoArray(totals, row);
  }

  private static FloatVector times(IntVector counts, float unit) {
    return ((FloatVector) counts.convert(I2F, 0)).mul(unit);
  }
}
