package akin.engine.attribute;

import static akin.engine.kernel.Layouts.INT;
import static akin.engine.kernel.Layouts.LONG;

import akin.engine.value.Values;
import java.lang.foreign.MemorySegment;

/** Cuts a section into its parts, from the front. */
final class Slices {
  private final MemorySegment section;
  private long at;

  Slices(MemorySegment section) {
    this.section = section;
  }

  boolean hasNext() {
    return at < section.byteSize();
  }

  MemorySegment next(long bytes) {
    MemorySegment slice = section.asSlice(at, bytes);
    at += bytes;
    return slice;
  }

  int nextInt() {
    return ints(1).get(INT, 0);
  }

  MemorySegment ints(int count) {
    return next((long) Integer.BYTES * count);
  }

  /** Reads the offsets at which so many byte strings end, and then the strings. */
  Values strings(int count) {
    MemorySegment ends = next((long) Long.BYTES * count);
    return Values.varying(next(count == 0 ? 0 : ends.getAtIndex(LONG, count - 1)), count, ends);
  }
}
