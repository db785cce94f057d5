package akin.engine.store;

import akin.engine.attribute.AttributeIndex;
import akin.engine.attribute.Attributes;
import akin.engine.file.FileKind;
import akin.engine.file.SectionWriter;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;

/** Writes the live items of some layers as one segment. Flushes and merges are both this. */
final class SegmentWriter {
  private final ItemSource[] sources;
  private final int[] ordinals;

  private SegmentWriter(List<Layer> layers) {
    int count = Math.toIntExact(Layer.liveCount(layers));
    sources = new ItemSource[count];
    ordinals = new int[count];
    Iterator<Layer.Entry> entries = Layer.entries(layers, null);
    for (int i = 0; i < count; i++) {
      Layer.Entry entry = entries.next();
      sources[i] = entry.source();
      ordinals[i] = entry.ordinal();
    }
  }

  /** Returns the new segment, durable and open. A bare one has no indexes. */
  static Segment write(Path folder, Schema schema, List<Layer> layers, boolean bare)
      throws IOException {
    UUID name = UUID.randomUUID();
    try {
      writeFile(folder, name, schema, new SegmentWriter(layers), bare);
      return Segment.open(folder, name, schema);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      // The file may have its name by now, and each new attempt would leave another.
      Files.deleteIfExists(Segment.path(folder, name));
      throw e;
    }
  }

  private static void writeFile(
      Path folder, UUID name, Schema schema, SegmentWriter items, boolean bare) throws IOException {
    int count = items.ordinals.length;
    try (SectionWriter out =
        new SectionWriter(Segment.path(folder, name), FileKind.SEGMENT, name)) {
      out.putInt(count).endSection(Segment.COUNT);
      items.writeIds(out);
      ByteStrings.write(
          out,
          Segment.PAYLOADS,
          count,
          i -> MemorySegment.ofArray(items.sources[i].payload(items.ordinals[i])));
      ByteStrings.write(
          out, Segment.ATTRIBUTES, count, i -> MemorySegment.ofArray(items.attributes(i).bytes()));
      for (int position = 0; position < schema.features().size(); position++) {
        Feature feature = schema.features().get(position);
        items.writeColumn(out, position, feature);
        if (!bare) {
          ColumnFormat.writeIndexes(out, feature);
        }
      }
      if (bare) {
        out.endSection(Segment.BARE);
      } else {
        AttributeIndex.write(out, count, items::attributes);
      }
      out.commit();
    }
  }

  private void writeIds(SectionWriter out) throws IOException {
    BloomFilter<byte[]> filter = BloomFilter.create(Funnels.byteArrayFunnel(), ordinals.length);
    ByteStrings.write(
        out,
        Segment.IDS,
        ordinals.length,
        i -> {
          byte[] id = sources[i].id(ordinals[i]).utf8();
          filter.put(id);
          return MemorySegment.ofArray(id);
        });
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    filter.writeTo(bytes);
    out.put(bytes.toByteArray()).endSection(Segment.ID_FILTER);
  }

  private Attributes attributes(int ordinal) {
    return sources[ordinal].attributes(ordinals[ordinal]);
  }

  private void writeColumn(SectionWriter out, int position, Feature feature) throws IOException {
    ColumnFormat.writeRows(out, feature, i -> sources[i].column(position), ordinals);
  }
}
