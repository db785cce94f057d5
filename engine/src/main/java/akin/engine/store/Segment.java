package akin.engine.store;

import static akin.engine.kernel.Layouts.BYTE;

import akin.engine.file.DamagedFileException;
import akin.engine.file.FileKind;
import akin.engine.file.SectionFile;
import akin.engine.search.Id;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable, mapped file of items in id order, with a column for each feature. */
final class Segment implements ItemSource {
  static final String IDS = "ids";
  static final String PAYLOADS = "payloads";
  static final String ID_FILTER = "idFilter";

  /** An empty section that marks a segment without indexes. */
  static final String BARE = "bare";

  static final String SUFFIX = ".segment";

  private final UUID name;
  private final SharedArena arena;
  private final long bytes;
  private final ByteStrings ids;
  private final BloomFilter<byte[]> idFilter;
  private final boolean bare;
  private final ByteStrings payloads;
  private final List<Column> columns;

  private Segment(SectionFile file, long bytes, Schema schema, SharedArena arena)
      throws IOException {
    this.name = file.id();
    this.arena = arena;
    this.bytes = bytes;
    this.ids = new ByteStrings(file, IDS);
    this.idFilter =
        BloomFilter.readFrom(
            new ByteArrayInputStream(file.get(ID_FILTER).toArray(BYTE)), Funnels.byteArrayFunnel());
    this.bare = file.has(BARE);
    this.payloads = new ByteStrings(file, PAYLOADS);
    this.columns =
        schema.features().stream().map(feature -> ColumnFormat.open(file, feature)).toList();
  }

  static Path path(Path folder, UUID name) {
    return folder.resolve(name + SUFFIX);
  }

  /** Opens and verifies a segment. The caller is the first user of its {@link #arena}. */
  static Segment open(Path folder, UUID name, Schema schema) throws IOException {
    Path path = path(folder, name);
    SharedArena arena = new SharedArena();
    try {
      SectionFile file = SectionFile.open(path, FileKind.SEGMENT, arena.get());
      if (!file.id().equals(name)) {
        throw new DamagedFileException(path, "it holds another segment, " + file.id());
      }
      long bytes = file.get(IDS).byteSize() + file.get(PAYLOADS).byteSize();
      for (Feature feature : schema.features()) {
        bytes += file.get(ColumnFormat.prefix(feature) + ColumnFormat.VECTORS).byteSize();
      }
      return new Segment(file, bytes, schema, arena);
    } catch (IOException | RuntimeException e) {
      arena.release();
      throw e;
    }
  }

  boolean isBare() {
    return bare;
  }

  UUID name() {
    return name;
  }

  @Override
  public int size() {
    return ids.size();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public Id id(int ordinal) {
    return Id.wrap(ids.get(ordinal));
  }

  @Override
  public byte[] payload(int ordinal) {
    return payloads.get(ordinal);
  }

  @Override
  public Column column(int feature) {
    return columns.get(feature);
  }

  @Override
  public int find(Id id) {
    int ordinal = idFilter.mightContain(id.utf8()) ? firstAbove(id) - 1 : -1;
    return ordinal >= 0 && id(ordinal).equals(id) ? ordinal : -1;
  }

  @Override
  public Iterator<Integer> inIdOrder(@Nullable Id after) {
    return IntStream.range(after == null ? 0 : firstAbove(after), size()).iterator();
  }

  private int firstAbove(Id id) {
    int low = 0;
    int high = size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (id(middle).compareTo(id) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  @Override
  public SharedArena arena() {
    return arena;
  }
}
