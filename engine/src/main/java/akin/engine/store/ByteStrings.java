package akin.engine.store;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.LONG;

import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.function.IntFunction;

/** A stored list of byte strings: all their bytes, and the offset at which each ends. */
final class ByteStrings {
  private static final String ENDS = ".ends";

  private final MemorySegment bytes;
  private final MemorySegment ends;

  ByteStrings(Sections sections, String name) {
    this.bytes = sections.get(name);
    this.ends = sections.get(name + ENDS);
  }

  static void write(SectionWriter out, String name, int count, IntFunction<byte[]> strings)
      throws IOException {
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      byte[] string = strings.apply(i);
      out.put(string);
      lengths[i] = string.length;
    }
    out.endSection(name);
    long end = 0;
    for (int length : lengths) {
      end += length;
      out.putLong(end);
    }
    out.endSection(name + ENDS);
  }

  int size() {
    return (int) (ends.byteSize() / 8);
  }

  byte[] get(int index) {
    long start = index == 0 ? 0 : ends.getAtIndex(LONG, index - 1);
    byte[] string = new byte[(int) (ends.getAtIndex(LONG, index) - start)];
    MemorySegment.copy(bytes, BYTE, start, string, 0, string.length);
    return string;
  }
}
