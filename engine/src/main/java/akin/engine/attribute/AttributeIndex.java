package akin.engine.attribute;

import static akin.engine.kernel.Layouts.BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The index of a segment's attributes, which stays in the mapped file. Its one section has the
 * number of items, and then for each attribute the length of its name, the name and a {@link
 * Column}.
 */
public final class AttributeIndex {
  static final String SECTION = "attributes.index";

  /** The native memory for gathering keys, unless one attribute alone needs more. */
  private static final long GATHER_BYTES = 256 << 20;

  private final int items;
  private final Map<String, Column> columns = new HashMap<>();

  private AttributeIndex(Slices in) {
    items = in.nextInt();
    while (in.hasNext()) {
      String name = new String(in.next(in.nextInt()).toArray(BYTE), UTF_8);
      columns.put(name, new Column(in, items));
    }
  }

  /** Writes the index of so many items, or nothing if none of them has an attribute. */
  public static void write(SectionWriter out, int items, IntFunction<Attributes> attributes)
      throws IOException {
    new IndexWriter(items, attributes, GATHER_BYTES).write(out);
  }

  /** Returns the index, if one was written. */
  public static @Nullable AttributeIndex read(Sections sections) {
    return sections.has(SECTION) ? new AttributeIndex(new Slices(sections.get(SECTION))) : null;
  }

  int items() {
    return items;
  }

  /** Returns the column of an attribute, if any item has it. */
  @Nullable Column column(String name) {
    return columns.get(name);
  }
}
