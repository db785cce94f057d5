package akin.engine.store;

import akin.engine.attribute.AttributeIndex;
import akin.engine.attribute.Attributes;
import akin.engine.search.Id;
import com.google.common.collect.Iterators;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Recent writes, in memory. One thread appends. Nothing is ever changed in place, so a {@link
 * #snapshot} can be read by others meanwhile.
 */
final class WriteBuffer {
  /** What an item costs on the heap, beyond its id and payload. */
  private static final int ITEM_OVERHEAD = 160;

  /** The owner and the ends of a row. */
  private static final int PART_OVERHEAD = 20;

  private record Version(int ordinal, @Nullable Version older) {}

  private final SharedArena arena = new SharedArena();
  private final ConcurrentNavigableMap<Id, Version> versions = new ConcurrentSkipListMap<>();
  private final List<GrowingColumn> columns;

  private Id[] ids = new Id[16];
  private byte[][] payloads = new byte[16][];
  private Attributes[] attributes = new Attributes[16];
  private int size;
  private long bytes;

  /** Starts with room for {@code expected} items. */
  WriteBuffer(Schema schema, int expected) {
    columns =
        schema.features().stream()
            .map(feature -> new GrowingColumn(feature, arena.get(), Math.max(4, expected)))
            .toList();
  }

  /** Appends an item, and returns the ordinal that its id had here before, or -1. */
  int add(StoredItem item) {
    if (size == ids.length) {
      ids = Arrays.copyOf(ids, 2 * size);
      payloads = Arrays.copyOf(payloads, 2 * size);
      attributes = Arrays.copyOf(attributes, 2 * size);
    }
    ids[size] = item.id();
    payloads[size] = item.payload();
    bytes += ITEM_OVERHEAD + item.id().utf8().length + item.payload().length;
    attributes[size] = item.attributes();
    bytes += item.attributes().bytes().length;
    for (StoredItem.Part part : item.parts()) {
      columns.get(part.feature()).add(size, part);
      bytes += PART_OVERHEAD + part.value().bytes().length + part.locator().length;
    }
    int ordinal = size++;
    Version older =
        versions.compute(item.id(), (_, previous) -> new Version(ordinal, previous)).older();
    return older == null ? -1 : older.ordinal();
  }

  ItemSource snapshot() {
    return new Snapshot();
  }

  private final class Snapshot implements ItemSource {
    private final Id[] ids = WriteBuffer.this.ids;
    private final byte[][] payloads = WriteBuffer.this.payloads;
    private final Attributes[] attributes = WriteBuffer.this.attributes;
    private final int size = WriteBuffer.this.size;
    private final long bytes = WriteBuffer.this.bytes;
    private final List<Column> columns =
        WriteBuffer.this.columns.stream().map(GrowingColumn::snapshot).toList();

    @Override
    public int size() {
      return size;
    }

    @Override
    public long bytes() {
      return bytes;
    }

    @Override
    public Id id(int ordinal) {
      return ids[ordinal];
    }

    @Override
    public byte[] payload(int ordinal) {
      return payloads[ordinal];
    }

    @Override
    public Attributes attributes(int ordinal) {
      return attributes[ordinal];
    }

    @Override
    public @Nullable AttributeIndex attributeIndex() {
      return null;
    }

    @Override
    public Column column(int feature) {
      return columns.get(feature);
    }

    @Override
    public int find(Id id) {
      return latest(versions.get(id));
    }

    @Override
    public Iterator<Integer> inIdOrder(@Nullable Id after) {
      Map<Id, Version> rest = after == null ? versions : versions.tailMap(after, false);
      return Iterators.filter(
          Iterators.transform(rest.values().iterator(), this::latest), ordinal -> ordinal >= 0);
    }

    private int latest(@Nullable Version version) {
      while (version != null && version.ordinal() >= size) {
        version = version.older();
      }
      return version == null ? -1 : version.ordinal();
    }

    @Override
    public SharedArena arena() {
      return arena;
    }
  }
}
