package akin.engine.store;

import akin.engine.file.MemorySections;
import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import akin.engine.sketch.RowBounds;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A segment column's sketches. One that is not stored is built in memory on first use. */
final class Sketches {
  private final Sections file;
  private final String column;
  private final Values values;
  private final Arena arena;
  private final Map<String, Supplier<Sections>> byName = new ConcurrentHashMap<>();

  /** Takes the prefix of the column's sections, and an arena that lives as long as the file. */
  Sketches(Sections file, String column, Values values, Arena arena) {
    this.file = file;
    this.column = column;
    this.values = values;
    this.arena = arena;
  }

  /** The sections of a sketch are followed by an empty one with this name. */
  private static String prefix(String column, Sketch sketch) {
    return column + "sketch." + sketch.name() + "/";
  }

  static void write(SectionWriter out, String column, Sketch sketch, Values values)
      throws IOException {
    try (Arena scratch = Arena.ofConfined()) {
      for (Map.Entry<String, MemorySegment> section : sketch.build(values, scratch).entrySet()) {
        out.put(section.getValue()).endSection(prefix(column, sketch) + "." + section.getKey());
      }
    }
    out.endSection(prefix(column, sketch));
  }

  RowBounds bounds(Sketch sketch, Value query) {
    Sections sections =
        byName.computeIfAbsent(sketch.name(), _ -> Suppliers.memoize(() -> open(sketch))).get();
    return sketch.bounds(sections, values, query);
  }

  private Sections open(Sketch sketch) {
    String prefix = prefix(column, sketch);
    return new MemorySections(
        file.has(prefix) ? file.under(prefix + ".") : sketch.build(values, arena));
  }
}
