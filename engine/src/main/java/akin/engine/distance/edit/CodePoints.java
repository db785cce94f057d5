package akin.engine.distance.edit;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.LONG;

import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.MemorySegment;

/** Reads rows of well-formed UTF-8 as code points, into one array that it reuses. */
final class CodePoints {
  private static final long HIGH_BITS = 0x8080808080808080L;

  private int[] points = new int[0];

  static int[] of(Value value) {
    return value.text().codePoints().toArray();
  }

  /** Counts a row's code points: its bytes, less those of the form 10xxxxxx. */
  static int count(Values values, int row) {
    MemorySegment data = values.data();
    long start = values.offset(row);
    int bytes = values.length(row);
    int count = bytes;
    int at = 0;
    for (; at + Long.BYTES <= bytes; at += Long.BYTES) {
      long eight = data.get(LONG, start + at);
      count -= Long.bitCount(eight & ~(eight << 1) & HIGH_BITS);
    }
    for (; at < bytes; at++) {
      count -= continues(data.get(BYTE, start + at)) ? 1 : 0;
    }
    return count;
  }

  /** Decodes a row into the start of {@link #points}, and returns its length. */
  int read(Values values, int row) {
    MemorySegment data = values.data();
    long start = values.offset(row);
    int bytes = values.length(row);
    if (points.length < bytes) {
      points = new int[bytes + bytes / 2];
    }
    int count = 0;
    for (int at = 0; at < bytes; at++) {
      byte next = data.get(BYTE, start + at);
      if (next >= 0) {
        points[count++] = next;
      } else if (continues(next)) {
        points[count - 1] = points[count - 1] << 6 | (next & 0x3f);
      } else {
        points[count++] = next & (0xff >> Integer.numberOfLeadingZeros(~next << 24));
      }
    }
    return count;
  }

  /** Returns the last row that was read, which the caller may overwrite. */
  int[] points() {
    return points;
  }

  private static boolean continues(byte next) {
    return (next & 0xc0) == 0x80;
  }
}
