package akin.engine.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import akin.engine.file.SectionWriter;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Turns items into columns. One pass over the items measures each attribute. Each further pass
 * gathers as many attributes as fit a budget of memory, and at least one.
 */
record IndexWriter(int items, IntFunction<Attributes> attributes, long budget) {
  void write(SectionWriter out) throws IOException {
    Map<String, Entries.Room> rooms = new LinkedHashMap<>();
    for (int ordinal = 0; ordinal < items; ordinal++) {
      for (AttributeReader item = read(ordinal); item.next(); ) {
        forEachKey(item, rooms.computeIfAbsent(item.name(), _ -> new Entries.Room())::add);
      }
    }
    if (rooms.isEmpty()) {
      return;
    }
    out.putInt(items);
    Map<String, Entries.Room> batch = new LinkedHashMap<>();
    long bytes = 0;
    for (Map.Entry<String, Entries.Room> room : rooms.entrySet()) {
      if (!batch.isEmpty() && bytes + room.getValue().bytes() > budget) {
        writeColumns(out, batch);
        batch.clear();
        bytes = 0;
      }
      batch.put(room.getKey(), room.getValue());
      bytes += room.getValue().bytes();
    }
    writeColumns(out, batch);
    out.endSection(AttributeIndex.SECTION);
  }

  private void writeColumns(SectionWriter out, Map<String, Entries.Room> rooms) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      Map<String, Entries> columns = new LinkedHashMap<>();
      rooms.forEach((name, room) -> columns.put(name, new Entries(room, arena)));
      for (int ordinal = 0; ordinal < items; ordinal++) {
        gather(ordinal, columns);
      }
      for (Map.Entry<String, Entries> column : columns.entrySet()) {
        byte[] name = column.getKey().getBytes(UTF_8);
        out.putInt(name.length).put(name);
        ColumnWriter.write(out, items, column.getValue());
      }
    }
  }

  private void gather(int ordinal, Map<String, Entries> columns) {
    for (AttributeReader item = read(ordinal); item.next(); ) {
      Entries entries = columns.get(item.name());
      if (entries != null) {
        forEachKey(item, key -> entries.add(key, ordinal));
      }
    }
  }

  private AttributeReader read(int ordinal) {
    return new AttributeReader(attributes.apply(ordinal));
  }

  /** Passes on the key of a value, and those of its distinct words. */
  private static void forEachKey(AttributeReader value, Consumer<Key> action) {
    action.accept(value.key(Key.STORED_BYTES));
    if (value.nextWord()) {
      Set<Key> words = new HashSet<>();
      do {
        words.add(value.wordKey());
      } while (value.nextWord());
      words.forEach(action);
    }
  }
}
