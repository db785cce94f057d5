package akin.engine.filter;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.INT;
import static akin.engine.kernel.Layouts.SHORT;

import akin.engine.kernel.ByteCodeKernel;
import akin.engine.kernel.Layouts;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A record for each row: its 8-bit codes, how far it may lie from them and its {@link
 * Projection#residual} (half floats), and its row number (an int). No record touches more cache
 * lines than it fills.
 */
record RowCodes(MemorySegment bytes, int recordBytes) {
  private static final int TRAILER = 2 * Short.BYTES + Integer.BYTES;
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
  byte encode(Values vectors, int row, Basis basis) {
    Projection projection = basis.rotation().ofRow(vectors.floats(row));
    byte[] codes = basis.codebook().byteCodes(projection);
    MemorySegment.copy(codes, 0, bytes, BYTE, offset(row), recordBytes - TRAILER);
    // The margins make the conversion round up.
    float error = basis.codebook().byteError(projection, codes) * (1 + 0x1p-10f) + 0x1p-24f;
    bytes.set(SHORT, offset(row + 1) - TRAILER, Float.floatToFloat16(error));
    bytes.set(
        SHORT,
        offset(row + 1) - TRAILER + Short.BYTES,
        Float.floatToFloat16(projection.residual()));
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
    return Float.float16ToFloat(bytes.get(SHORT, offset(index + 1) - TRAILER));
  }

  float residual(int index) {
    return Float.float16ToFloat(bytes.get(SHORT, offset(index + 1) - TRAILER + Short.BYTES));
  }

  /** Puts into a workspace the squared distances from a query to the codes of its first slots. */
  void measure(CodedQuery query, int count, Workspace workspace) {
    for (int i = 0; i < count; i++) {
      workspace.offsets[i] = offset(workspace.slots[i]);
    }
    workspace.prefetcher.touch(bytes, workspace.offsets, count, recordBytes);
    ByteCodeKernel.squaredDistances(
        query.point, query.codebook.steps, bytes, workspace.offsets, count, workspace.squares);
  }

  int row(int index) {
    return bytes.get(INT, offset(index + 1) - Integer.BYTES);
  }
}
