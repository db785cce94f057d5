package akin.engine.store;

import akin.engine.file.FileKind;
import akin.engine.file.SmallFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * The root of a store's files.
 *
 * @param position every log entry up to this one is in the segments; later ones may be in part
 * @param dropped the collections that must not come back
 */
record Manifest(LogPosition position, Map<Long, TableEntry> tables, Set<Long> dropped) {
  static final String FILE = "manifest";

  /** A table's schema, and the deleted ordinals of each of its segments. */
  record TableEntry(Schema schema, Map<UUID, RoaringBitmap> segments) {}

  /** Returns the files that make up the store: this one, and those that it names. */
  Set<Path> files(Path folder) {
    Stream<Path> segments =
        tables.values().stream()
            .flatMap(table -> table.segments().keySet().stream())
            .map(name -> Segment.path(folder, name));
    return Stream.concat(Stream.of(folder.resolve(FILE)), segments).collect(Collectors.toSet());
  }

  void write(Path folder) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeLong(position.term());
    out.writeLong(position.index());
    out.writeInt(dropped.size());
    for (long collection : dropped) {
      out.writeLong(collection);
    }
    out.writeInt(tables.size());
    for (Map.Entry<Long, TableEntry> table : tables.entrySet()) {
      out.writeLong(table.getKey());
      writeTable(out, table.getValue());
    }
    SmallFile.write(folder.resolve(FILE), FileKind.MANIFEST, bytes.toByteArray());
  }

  private static void writeTable(DataOutput out, TableEntry table) throws IOException {
    out.writeInt(table.schema().features().size());
    for (Feature feature : table.schema().features()) {
      feature.write(out);
    }
    out.writeInt(table.segments().size());
    for (Map.Entry<UUID, RoaringBitmap> segment : table.segments().entrySet()) {
      out.writeUTF(segment.getKey().toString());
      segment.getValue().serialize(out);
    }
  }

  static Manifest read(Path folder) throws IOException {
    DataInput in =
        new DataInputStream(
            new ByteArrayInputStream(SmallFile.read(folder.resolve(FILE), FileKind.MANIFEST)));
    LogPosition position = new LogPosition(in.readLong(), in.readLong());
    Set<Long> dropped = new HashSet<>();
    for (int i = in.readInt(); i > 0; i--) {
      dropped.add(in.readLong());
    }
    Map<Long, TableEntry> tables = new HashMap<>();
    for (int i = in.readInt(); i > 0; i--) {
      tables.put(in.readLong(), readTable(in));
    }
    return new Manifest(position, tables, dropped);
  }

  private static TableEntry readTable(DataInput in) throws IOException {
    List<Feature> features = new ArrayList<>();
    for (int i = in.readInt(); i > 0; i--) {
      features.add(Feature.read(in));
    }
    Map<UUID, RoaringBitmap> segments = new HashMap<>();
    for (int i = in.readInt(); i > 0; i--) {
      RoaringBitmap deleted = new RoaringBitmap();
      segments.put(UUID.fromString(in.readUTF()), deleted);
      deleted.deserialize(in);
    }
    return new TableEntry(new Schema(features), segments);
  }
}
