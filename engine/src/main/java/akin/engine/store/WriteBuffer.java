package akin.engine.store;

import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.distance.Embeddable;
import akin.engine.value.Values;
import akin.engine.filter.GrowingFilter;
import akin.engine.search.Id;
import com.google.common.collect.Iterators;
import java.lang.foreign.MemorySegment;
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

  private record Version(int ordinal, @Nullable Version older) {}

  private final SharedArena arena = new SharedArena();
  private final ConcurrentNavigableMap<Id, Version> versions = new ConcurrentSkipListMap<>();
  private final List<GrowingColumn> columns;
  private final int expected;
  private Id[] ids = new Id[16];
  private byte[][] payloads = new byte[16][];
  private int size;
  private long bytes;

  /** Starts with room for {@code expected} items. */
  WriteBuffer(Schema schema, int expected) {
    this.expected = Math.max(4, expected);
    columns = schema.features().stream().map(GrowingColumn::new).toList();
  }

  /** Appends an item, and returns the ordinal that its id had here before, or -1. */
  int add(StoredItem item) {
    if (size == ids.length) {
      ids = Arrays.copyOf(ids, 2 * size);
      payloads = Arrays.copyOf(payloads, 2 * size);
    }
    ids[size] = item.id();
    payloads[size] = item.payload();
    bytes += ITEM_OVERHEAD + item.id().utf8().length + item.payload().length;
    item.vectors().forEach((feature, vector) -> columns.get(feature).add(vector));
    int ordinal = size++;
    Version older =
        versions.compute(item.id(), (_, previous) -> new Version(ordinal, previous)).older();
    return older == null ? -1 : older.ordinal();
  }

  ItemSource snapshot() {
    return new Snapshot();
  }

  private final class GrowingColumn {
    private final Feature feature;
    private MemorySegment vectors = arena.get().allocate(0);
    private MemorySegment owners = vectors;
    private @Nullable ColumnFilter filter;
    private int rows;

    GrowingColumn(Feature feature) {
      this.feature = feature;
    }

    void add(float[] vector) {
      long rowBytes = 4L * feature.dimension();
      if (4L * rows == owners.byteSize()) {
        // Snapshots may still read the old memory, so it stays until the arena closes.
        int capacity = Math.max(expected, 2 * rows);
        vectors = arena.get().allocate(capacity * rowBytes, 64).copyFrom(vectors);
        owners = arena.get().allocate(capacity * 4L, 4).copyFrom(owners);
        if (feature.distance() instanceof Embeddable) {
          filter = new GrowingFilter(feature.basis(), arena.get(), capacity)::over;
        }
      }
      MemorySegment.copy(vector, 0, vectors, FLOAT, rows * rowBytes, feature.dimension());
      owners.setAtIndex(INT, rows++, size);
      bytes += rowBytes;
    }

    Column snapshot() {
      return new Column(
          feature.distance(),
          new Values(vectors, feature.dimension(), rows),
          owners,
          null,
          filter,
          null,
          new Planner.Choice(SearchPlan.FILTER, 0));
    }
  }

  private final class Snapshot implements ItemSource {
    private final Id[] ids = WriteBuffer.this.ids;
    private final byte[][] payloads = WriteBuffer.this.payloads;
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
