package akin.cli.files;

import static akin.v1.FeatureKind.FEATURE_KIND_BITS;
import static akin.v1.FeatureKind.FEATURE_KIND_SERIES;
import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.output.Text;
import akin.common.Errors;
import akin.v1.FeatureKind;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import akin.v1.Item;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Iterators;
import com.google.common.collect.Multisets;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Reads a table with a vector, a series, bits, a string or a geometry in each row. */
final class TableRows {
  /** The first rows, up to so many cells, show how the table is laid out. */
  private static final int SAMPLE_CELLS = 100_000;

  private final FeatureKind kind;
  private final Columns columns;
  private final List<AttributeColumn> attributes = new ArrayList<>();

  /** The width of each row, and its columns of values. Series alone may differ from these. */
  private final int width;

  private final int[] values;

  /** Whether bits are written as "0110" in one cell. */
  private final boolean bitStrings;

  private final int dimension;

  private TableRows(FeatureKind kind, Columns columns, List<Cells> sample, boolean hasHeader) {
    this.kind = kind;
    this.columns = columns;
    columns
        .attributes(hasHeader)
        .forEach((name, column) -> attributes.add(AttributeColumn.of(name, column, sample)));
    width = commonest(sample, columns::width);
    values = columns.values(width);
    checkArgument(values.length > 0, "no column is left for the values; check --delimiter");
    bitStrings =
        kind == FEATURE_KIND_BITS
            && values.length == 1
            && sample.stream().anyMatch(row -> Parts.isBinary(row.get(values[0])));
    dimension =
        bitStrings
            ? commonest(sample, row -> row.get(values[0]).length())
            : Format.isNumeric(kind) && kind != FEATURE_KIND_SERIES ? values.length : 0;
  }

  static Rows read(Iterator<Cells> all, FileOptions options, FeatureSchema wanted) {
    List<Cells> sample = new ArrayList<>();
    for (int cells = 0; all.hasNext() && (cells < SAMPLE_CELLS || sample.size() < 3); ) {
      sample.add(all.next());
      cells += sample.getLast().texts().size();
    }
    checkArgument(!sample.isEmpty(), "it has no rows");
    FeatureKind kind = wanted.getKind();
    Columns columns = new Columns(options, sample.getFirst());
    Cells header = hasHeader(options, kind, sample, columns) ? sample.removeFirst() : null;
    checkArgument(!sample.isEmpty(), "it has a header, but no rows");
    TableRows table = new TableRows(kind, columns, sample, header != null);
    table.checkShape(header, sample);
    // A collection's dimension leaves no doubt of which columns are values.
    boolean fits = wanted.getDimension() > 0 && wanted.getDimension() == table.dimension;
    if (Format.isNumeric(kind) && options.labelColumn == null && !options.noLabel && !fits) {
      TableDoubts.checkNoLabels(header, sample, columns);
    }
    return new Rows(
        Streams.mapWithIndex(
                Streams.stream(Iterators.concat(sample.iterator(), all)),
                (row, number) -> new Row(number, row.place(), () -> table.item(row)))
            .iterator(),
        table.dimension,
        -1);
  }

  private static boolean hasHeader(
      FileOptions options, FeatureKind kind, List<Cells> sample, Columns columns) {
    if (columns.anyNamed()) {
      checkArgument(
          !Boolean.FALSE.equals(options.header), "with --no-header, give columns by their numbers");
      return true;
    }
    if (options.header != null) {
      return options.header;
    }
    checkArgument(
        Format.isNumeric(kind), "in a table of text, say whether it has a --header or --no-header");
    return TableDoubts.hasHeader(sample, columns);
  }

  private static int commonest(List<Cells> rows, ToIntFunction<Cells> measure) {
    return Multisets.copyHighestCountFirst(
            rows.stream().map(measure::applyAsInt).collect(ImmutableMultiset.toImmutableMultiset()))
        .iterator()
        .next();
  }

  private void checkShape(@Nullable Cells header, List<Cells> sample) {
    if (kind == FEATURE_KIND_SERIES) {
      checkArgument(
          columns.values(sample.getFirst().width()).length > 0,
          "%s has no values; remove any lines above the table",
          sample.getFirst().place());
      checkArgument(
          sample.size() == 1
              || sample.stream().anyMatch(row -> columns.values(row.width()).length > 1),
          "each row has one value; write each series along a row, or name what separates the columns with --delimiter");
      return;
    }
    if (header != null) {
      checkArgument(
          columns.width(header) == width,
          "its header, on %s, has %s, but its rows have %s; remove any lines above the header, and check --delimiter",
          header.place(),
          Text.count(columns.width(header), "column"),
          width);
    }
    checkArgument(
        Format.isNumeric(kind) || values.length == 1,
        "%s columns are left for a value that takes one; name the others with --id-column and --attribute-columns",
        values.length);
  }

  private Item item(Cells row) {
    if (kind != FEATURE_KIND_SERIES && (row.texts().size() < width || row.width() > width)) {
      throw new IllegalArgumentException(
          "it has %s, but most rows have %d".formatted(Text.count(row.width(), "column"), width));
    }
    Item.Builder item = Parts.item(value(row));
    if (columns.id() >= 0) {
      checkArgument(!row.get(columns.id()).isEmpty(), "its id is empty");
      item.setId(row.get(columns.id()));
    }
    attributes.forEach(attribute -> attribute.fill(item, row));
    return item.build();
  }

  private FeatureValue value(Cells row) {
    if (!Format.isNumeric(kind)) {
      return Parts.of(kind, row.get(values[0]));
    }
    if (bitStrings) {
      return Parts.bits(row.get(values[0]), dimension);
    }
    int[] own = kind == FEATURE_KIND_SERIES ? columns.values(row.width()) : values;
    double[] numbers = new double[own.length];
    for (int i = 0; i < own.length; i++) {
      Double number = Numbers.tryParse(row.get(own[i]));
      if (number == null) {
        throw new IllegalArgumentException(
            "column %d has %s where a number such as -1.5 should be; see --id-column, --attribute-columns and --delimiter"
                .formatted(own[i] + 1, Errors.quote(row.get(own[i]))));
      }
      numbers[i] = number;
    }
    return Parts.of(kind, numbers);
  }
}
