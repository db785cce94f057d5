package akin.engine.filter;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.distance.Vectors;
import akin.engine.kernel.Layouts;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A record for each row: its 8-bit codes, how far it may lie from them (a float), and its row
 * number (an int). No record touches more cache lines than it fills.
 */
record RowCodes(MemorySegment bytes, int recordBytes) {
  private static final int TRAILER = Float.BYTES + Integer.BYTES;
  private static final int LINE = 64;

  /** Kernels may read this far past the last record. */
  static final int PADDING = 4;

  /** Returns the coordinates that the smallest record with room for {@code least} holds. */
  static int widthFor(int least) {
    int bytes = least + TRAILER;
    return Layouts.roundUp(bytes, bytes <= LINE / 2 ? LINE / 4 : LINE) - TRAILER;
  }

  static int recordBytes(int width) {
    return width + TRAILER;
  }

  static RowCodes allocate(Arena arena, int rows, Basis basis) {
    int recordBytes = recordBytes(basis.rotation().width);
    return new RowCodes(arena.allocate((long) rows * recordBytes + PADDING, LINE), recordBytes);
  }

  /** Codes a row into the record of the same number, and returns its class. */
  byte encode(Vectors vectors, int row, Basis basis) {
    Projection projection = basis.rotation().ofRow(vectors.get(row));
    byte[] codes = basis.codebook().byteCodes(projection);
    MemorySegment.copy(codes, 0, bytes, BYTE, offset(row), recordBytes - TRAILER);
    bytes.set(FLOAT, offset(row + 1) - TRAILER, basis.codebook().byteError(projection, codes));
    bytes.set(INT, offset(row + 1) - Integer.BYTES, row);
    return basis.codebook().classOf(projection, codes);
  }

  long offset(int index) {
    return (long) index * recordBytes;
  }

  MemorySegment record(int index) {
    return bytes.asSlice(offset(index), recordBytes);
  }

  /** Fills an array with the start of a record. */
  void copyCodes(int index, byte[] codes) {
    MemorySegment.copy(bytes, BYTE, offset(index), codes, 0, codes.length);
  }

  float error(int index) {
    return bytes.get(FLOAT, offset(index + 1) - TRAILER);
  }

  int row(int index) {
    return bytes.get(INT, offset(index + 1) - Integer.BYTES);
  }
}
