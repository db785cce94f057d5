package akin.engine.store;

import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import akin.engine.value.Values;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * A stored list of byte strings: all their bytes and, unless they have one length, the offset at
 * which each ends.
 */
final class ByteStrings {
  private static final String ENDS = ".ends";

  private ByteStrings() {}

  static void write(SectionWriter out, String name, int count, IntFunction<MemorySegment> strings)
      throws IOException {
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      MemorySegment string = strings.apply(i);
      out.put(string);
      lengths[i] = (int) string.byteSize();
    }
    out.endSection(name);
    if (Arrays.stream(lengths).anyMatch(length -> length != lengths[0])) {
      long end = 0;
      for (int length : lengths) {
        end += length;
        out.putLong(end);
      }
      out.endSection(name + ENDS);
    }
  }

  static Values read(Sections sections, String name, int count) {
    MemorySegment bytes = sections.get(name);
    return sections.has(name + ENDS)
        ? Values.varying(bytes, count, sections.get(name + ENDS))
        : Values.fixed(bytes, count, (int) (bytes.byteSize() / Math.max(1, count)));
  }
}
