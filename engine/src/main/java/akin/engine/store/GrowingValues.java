package akin.engine.store;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.LONG;

import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Rows that one thread appends. Nothing is changed in place, so others may read a snapshot. */
final class GrowingValues {
  private final Arena arena;
  private final int width;
  private final int expected;
  private MemorySegment data;
  private MemorySegment ends;
  private int rows;
  private long bytes;

  /** Takes the bytes of each row, or 0 if they vary, and the rows to make room for at first. */
  GrowingValues(Arena arena, int width, int expected) {
    this.arena = arena;
    this.width = width;
    this.expected = expected;
    this.data = arena.allocate(0);
    this.ends = data;
  }

  void add(byte[] value) {
    data = withRoom(data, bytes + value.length, width);
    MemorySegment.copy(value, 0, data, BYTE, bytes, value.length);
    bytes += value.length;
    // Until a row has bytes, all ends are 0, as new memory is.
    if (width == 0 && bytes > 0) {
      ends = withRoom(ends, Long.BYTES * (rows + 1L), Long.BYTES);
      ends.setAtIndex(LONG, rows, bytes);
    }
    rows++;
  }

  /** Snapshots may still read the old memory, so it stays until the arena closes. */
  private MemorySegment withRoom(MemorySegment memory, long needed, long perRow) {
    if (needed <= memory.byteSize()) {
      return memory;
    }
    long size = Math.max(needed, Math.max(expected * perRow, 2 * memory.byteSize()));
    return arena.allocate(size, 64).copyFrom(memory);
  }

  /** Returns the rows of one length that there is room for. */
  int capacity() {
    return (int) (data.byteSize() / width);
  }

  Values snapshot() {
    return width > 0 || bytes == 0
        ? Values.fixed(data, rows, width)
        : Values.varying(data, rows, ends);
  }
}
