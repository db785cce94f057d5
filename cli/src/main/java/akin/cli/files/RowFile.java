package akin.cli.files;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import akin.v1.FeatureKind;
import akin.v1.FeatureSchema;
import akin.v1.Item;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.io.Closer;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a file in any {@link Format}, read in one pass. Each row's item has an id. */
public final class RowFile extends AbstractIterator<Row> implements Closeable {
  /** If so many rows fail from the start, it is the options that are wrong, and not the rows. */
  private static final int PATIENCE = 100;

  private final Closer closer = Closer.create();
  private final Path file;
  private final Format format;
  private final FeatureKind kind;
  private final boolean ownIds;
  private final Rows rows;
  private final Iterator<Row> rest;

  /** Opens a file for a feature, whose kind and dimension are unset if the file is to tell them. */
  public RowFile(Path file, FileOptions options, FeatureSchema wanted) throws IOException {
    this.file = file;
    if (!Files.exists(file)) {
      throw new NoSuchFileException(file.toString());
    }
    checkArgument(!Files.isDirectory(file), "%s is a folder, not a file", file);
    try {
      format = options.format != null ? options.format : Format.of(file, wanted.getKind());
      kind = format.kind(wanted.getKind());
      options.checkSuit(format, kind);
      ownIds = options.takeIdsFrom(format);
      rows = read(file, format, options, wanted.toBuilder().setKind(kind).build(), closer);
      rest = rows.count() == 0 ? rows.iterator() : checkStart(rows.iterator());
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      closer.close();
      throw FileProblems.in(file, e);
    }
  }

  private static Rows read(
      Path file, Format format, FileOptions options, FeatureSchema wanted, Closer closer)
      throws IOException {
    if (format == Format.NPY) {
      return NpyRows.read(file, wanted);
    }
    BufferedReader text = closer.register(TextFile.open(file));
    if (format.isTable(wanted.getKind())) {
      char usual = format == Format.CSV ? ',' : format == Format.TSV ? '\t' : ' ';
      return TableRows.read(
          Cells.read(text, options.delimiter != null ? options.delimiter : usual), options, wanted);
    }
    return new Rows(
        switch (format) {
          case FASTA -> new FastaRows(text);
          case GEOJSON -> new GeoJsonRows(text, options);
          case JSONL -> LineRows.items(text);
          default -> LineRows.values(text, wanted.getKind(), options.format != null);
        });
  }

  /** Returns the same rows, once one of the first has been read without a fault. */
  private static Iterator<Row> checkStart(Iterator<Row> all) throws IOException {
    checkArgument(all.hasNext(), "it has no rows");
    List<Row> first = new ArrayList<>();
    String problem = null;
    while (all.hasNext() && first.size() < PATIENCE) {
      first.add(all.next());
      try {
        first.getLast().content().read();
        return Iterators.concat(first.iterator(), all);
      } catch (IllegalArgumentException e) {
        problem = problem != null ? problem : first.getLast().place() + ": " + e.getMessage();
      }
    }
    throw new IllegalArgumentException(requireNonNull(problem));
  }

  @Override
  protected @Nullable Row computeNext() {
    try {
      return rest.hasNext() ? withId(rest.next()) : endOfData();
    } catch (UncheckedIOException | IllegalArgumentException e) {
      throw new UncheckedIOException(FileProblems.in(file, e));
    }
  }

  private Row withId(Row row) {
    return new Row(
        row.number(),
        row.place(),
        () -> {
          Item item = row.content().read();
          return ownIds && !item.getId().isEmpty()
              ? item
              : item.toBuilder().setId(Long.toString(row.number())).build();
        });
  }

  /** Refuses values of another length than a collection's feature has. */
  public void checkFits(FeatureSchema feature, String collection) {
    checkArgument(
        dimension() == feature.getDimension() || kind == FeatureKind.FEATURE_KIND_SERIES,
        "%s has %s %s, but collection \"%s\" stores %s",
        file,
        dimension(),
        kind == FeatureKind.FEATURE_KIND_BITS ? "bits a row" : "dimensions",
        collection,
        feature.getDimension());
  }

  /** Tells whether the rows are whole items, which name their features, and not single values. */
  public boolean holdsItems() {
    return format == Format.JSONL;
  }

  /** Tells whether the ids come from the file, and so may be repeated. */
  public boolean hasOwnIds() {
    return ownIds;
  }

  public FeatureKind kind() {
    return kind;
  }

  /** Returns the length of the vectors or the number of bits, and 0 for other kinds. */
  public int dimension() {
    return rows.dimension();
  }

  /** Returns the number of rows, or -1 if it is known only at the end. */
  public long count() {
    return rows.count();
  }

  @Override
  public void close() throws IOException {
    closer.close();
  }
}
