package akin.engine.value;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Layouts.LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows of values, off the heap.
 *
 * @param width the bytes of each row, or 0 if they vary
 * @param stride the bytes from the start of one row to the next, if they do not vary
 * @param ends if they vary, the offset at which each row ends, as a long
 */
public record Values(
    MemorySegment data, int rows, int width, int stride, @Nullable MemorySegment ends) {
  /** Takes rows of one length, one after another. */
  public static Values fixed(MemorySegment data, int rows, int width) {
    return new Values(data, rows, width, width, null);
  }

  /** Takes rows of any lengths, one after another. */
  public static Values varying(MemorySegment data, int rows, MemorySegment ends) {
    return new Values(data, rows, 0, 0, ends);
  }

  /** Copies values into memory that lives as long as the result. */
  public static Values copyOf(Kind kind, List<Value> values) {
    Arena arena = Arena.ofAuto();
    MemorySegment data = arena.allocate(values.stream().mapToLong(v -> v.bytes().length).sum(), 64);
    MemorySegment ends = arena.allocate(LONG, values.size());
    long end = 0;
    for (int row = 0; row < values.size(); row++) {
      byte[] bytes = values.get(row).bytes();
      MemorySegment.copy(bytes, 0, data, BYTE, end, bytes.length);
      end += bytes.length;
      ends.setAtIndex(LONG, row, end);
    }
    return kind.isFixed() && !values.isEmpty()
        ? fixed(data, values.size(), values.getFirst().bytes().length)
        : varying(data, values.size(), ends);
  }

  /** Returns the byte at which a row starts. */
  public long offset(int row) {
    return ends == null ? (long) stride * row : row == 0 ? 0 : ends.getAtIndex(LONG, row - 1);
  }

  /** Returns the bytes of a row. */
  public int length(int row) {
    return ends == null ? width : (int) (ends.getAtIndex(LONG, row) - offset(row));
  }

  /** Returns the bytes of an average row. */
  public double meanLength() {
    return ends == null || rows == 0 ? width : (double) offset(rows) / rows;
  }

  /** Returns the floats in each row of vectors. */
  public int dimension() {
    return width / Float.BYTES;
  }

  public MemorySegment slice(int row) {
    return data.asSlice(offset(row), length(row));
  }

  public Value value(int row) {
    byte[] bytes = new byte[length(row)];
    MemorySegment.copy(data, BYTE, offset(row), bytes, 0, bytes.length);
    return Value.wrap(bytes);
  }

  /** Returns a copy of a vector or series. */
  public float[] floats(int row) {
    float[] floats = new float[length(row) / Float.BYTES];
    MemorySegment.copy(data, FLOAT, offset(row), floats, 0, floats.length);
    return floats;
  }

  /** Returns every stretch of so many bytes within a series, each as a row. */
  public Values windows(int row, int bytes) {
    int count = Math.max(0, (length(row) - bytes) / Float.BYTES + 1);
    return new Values(slice(row), count, bytes, Float.BYTES, null);
  }
}
