package akin.engine.store;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.attribute.AttributeIndex;
import akin.engine.attribute.Attributes;
import akin.engine.file.DamagedFileException;
import akin.engine.file.FileKind;
import akin.engine.file.SectionFile;
import akin.engine.search.Id;
import akin.engine.value.Values;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable, mapped file of items in id order, with a column for each feature. */
final class Segment implements ItemSource {
  static final String IDS = "ids";
  static final String PAYLOADS = "payloads";
  static final String ATTRIBUTES = "attributes";
  static final String COUNT = "count";
  static final String ID_FILTER = "idFilter";

  /** An empty section that marks a segment without indexes. */
  static final String BARE = "bare";

  static final String SUFFIX = ".segment";

  private final UUID name;
  private final SharedArena arena;
  private final long bytes;
  private final Values ids;
  private final BloomFilter<byte[]> idFilter;
  private final boolean bare;
  private final Values payloads;
  private final Values attributes;
  private final @Nullable AttributeIndex attributeIndex;
  private final List<Column> columns;

  private Segment(SectionFile file, Schema schema, SharedArena arena) throws IOException {
    this.name = file.id();
    this.arena = arena;
    int count = file.get(COUNT).get(INT, 0);
    this.ids = ByteStrings.read(file, IDS, count);
    this.idFilter =
        BloomFilter.readFrom(
            new ByteArrayInputStream(file.get(ID_FILTER).toArray(BYTE)), Funnels.byteArrayFunnel());
    this.bare = file.has(BARE);
    this.payloads = ByteStrings.read(file, PAYLOADS, count);
    this.attributes = ByteStrings.read(file, ATTRIBUTES, count);
    this.attributeIndex = AttributeIndex.read(file);
    this.columns =
        schema.features().stream()
            .map(feature -> ColumnFormat.open(file, feature, arena.get()))
            .toList();
    this.bytes =
        Stream.concat(Stream.of(ids, payloads, attributes), columns.stream().map(Column::values))
            .mapToLong(values -> values.data().byteSize())
            .sum();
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
      return new Segment(file, schema, arena);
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
    return ids.rows();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public Id id(int ordinal) {
    return Id.wrap(ids.value(ordinal).bytes());
  }

  @Override
  public byte[] payload(int ordinal) {
    return payloads.value(ordinal).bytes();
  }

  @Override
  public Attributes attributes(int ordinal) {
    return Attributes.wrap(attributes.value(ordinal).bytes());
  }

  @Override
  public @Nullable AttributeIndex attributeIndex() {
    return attributeIndex;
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
