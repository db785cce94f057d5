package akin.engine.store;

import akin.engine.file.DamagedFileException;
import akin.engine.store.CollectionUnavailableException.Reason;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The collections of one store, in memory. Its store's lock guards it. */
final class Tables {
  private static final Logger LOG = LoggerFactory.getLogger(Tables.class);

  private record Damaged(Manifest.TableEntry entry, String problem) {}

  private final SchemaPool schemas;
  private final Map<Long, Table> open = new HashMap<>();
  private final Map<Long, Damaged> damaged = new HashMap<>();
  private final Set<Long> dropped;

  Tables(Path folder, Manifest manifest, SchemaPool schemas) throws IOException {
    this.schemas = schemas;
    this.dropped = new HashSet<>(manifest.dropped());
    for (Map.Entry<Long, Manifest.TableEntry> table : manifest.tables().entrySet()) {
      load(folder, table.getKey(), table.getValue());
    }
  }

  private void load(Path folder, long collection, Manifest.TableEntry entry) throws IOException {
    Schema schema = schemas.intern(collection, entry.schema());
    List<Layer> layers = new ArrayList<>();
    try {
      for (Map.Entry<UUID, RoaringBitmap> segment : entry.segments().entrySet()) {
        layers.add(new Layer(Segment.open(folder, segment.getKey(), schema), segment.getValue()));
      }
      open.put(collection, new Table(schema, layers));
    } catch (DamagedFileException e) {
      layers.forEach(layer -> layer.source().arena().release());
      condemn(collection, entry, e);
    }
  }

  void condemn(long collection, Manifest.TableEntry entry, DamagedFileException damage) {
    LOG.error("{}. Its collection is not served from this replica.", damage.getMessage());
    damaged.put(collection, new Damaged(entry, String.valueOf(damage.getMessage())));
    close(collection);
  }

  Optional<String> damage() {
    return damaged.values().stream().map(Damaged::problem).findAny();
  }

  boolean isDamaged(long collection) {
    return damaged.containsKey(collection);
  }

  /** Returns an open collection's table. */
  Table get(long collection) throws CollectionUnavailableException {
    Table table = open.get(collection);
    if (table != null) {
      return table;
    }
    Damaged damage = damaged.get(collection);
    if (damage != null) {
      throw new CollectionUnavailableException(Reason.DAMAGED, damage.problem());
    }
    throw new CollectionUnavailableException(
        dropped.contains(collection) ? Reason.DROPPED : Reason.UNKNOWN, "no such collection");
  }

  List<Table> all() {
    return List.copyOf(open.values());
  }

  void define(long collection, Schema schema) {
    if (!open.containsKey(collection) && !isDamaged(collection) && !dropped.contains(collection)) {
      open.put(collection, new Table(schemas.intern(collection, schema), List.of()));
    }
  }

  void drop(long collection) {
    dropped.add(collection);
    damaged.remove(collection);
    close(collection);
  }

  private void close(long collection) {
    Table table = open.remove(collection);
    if (table != null) {
      table.close();
    }
  }

  Manifest manifest(LogPosition position) {
    Map<Long, Manifest.TableEntry> entries = new HashMap<>();
    damaged.forEach((collection, damage) -> entries.put(collection, damage.entry()));
    open.forEach((collection, table) -> entries.put(collection, entry(table)));
    return new Manifest(position, entries, Set.copyOf(dropped));
  }

  private static Manifest.TableEntry entry(Table table) {
    return new Manifest.TableEntry(
        table.schema(),
        table.segments().stream()
            .collect(Collectors.toMap(layer -> ((Segment) layer.source()).name(), Layer::deleted)));
  }

  void close() {
    open.values().forEach(Table::close);
  }
}
