package akin.cli.files;

import static com.google.common.base.Preconditions.checkArgument;

import akin.common.Errors;
import com.google.common.primitives.Ints;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The columns that the options set aside for the id and attributes. All others hold the value. */
final class Columns {
  private final Cells first;
  private final Set<Integer> aside = new HashSet<>();
  private final Map<String, Integer> attributeColumns = new LinkedHashMap<>();
  private final int id;
  private boolean named;

  /** Finds the columns, given a table's first row. */
  Columns(FileOptions options, Cells first) {
    this.first = first;
    id = options.idColumn == null ? -1 : find(options.idColumn);
    if (options.labelColumn != null) {
      attributeColumns.put("label=" + options.labelColumn, find(options.labelColumn));
    }
    for (String option : options.attributeColumns) {
      attributeColumns.put(option, find(option.substring(option.indexOf('=') + 1).strip()));
    }
  }

  private int find(String reference) {
    Integer number = Ints.tryParse(reference);
    int column = number != null ? number - 1 : first.texts().indexOf(reference);
    if (number == null) {
      named = true;
      checkArgument(
          column >= 0 && column == first.texts().lastIndexOf(reference),
          "%s has %s column named \"%s\"; it reads %s. Check --delimiter, and that the header comes first",
          first.place(),
          column < 0 ? "no" : "more than one",
          reference,
          Errors.quote(String.join(", ", first.texts())));
    }
    checkArgument(
        column >= 0 && column < first.texts().size(),
        "there is no column %s: %s has columns 1 to %s; check --delimiter, and remove any title",
        reference,
        first.place(),
        first.texts().size());
    aside.add(column);
    return column;
  }

  /** Tells whether an option gave a column by its name, which implies a header. */
  boolean anyNamed() {
    return named;
  }

  /** Returns the column of ids, or -1. */
  int id() {
    return id;
  }

  /** Returns the column of each attribute. Without a header or a name, the third is "column3". */
  Map<String, Integer> attributes(boolean hasHeader) {
    Map<String, Integer> attributes = new LinkedHashMap<>();
    attributeColumns.forEach(
        (option, column) -> {
          String name =
              option.contains("=")
                  ? option.substring(0, option.indexOf('=')).strip()
                  : hasHeader ? first.get(column) : "";
          checkArgument(
              attributes.put(name.isEmpty() ? "column" + (column + 1) : name, column) == null,
              "two columns would fill the attribute \"%s\"",
              name);
        });
    return attributes;
  }

  /** Returns the columns that hold the value, in a row of some width. */
  int[] values(int width) {
    return IntStream.range(0, width).filter(column -> !aside.contains(column)).toArray();
  }

  /** Returns a row's width, counting the cells that are set aside even if they are empty. */
  int width(Cells row) {
    return aside.stream().mapToInt(column -> column + 1).reduce(row.width(), Math::max);
  }
}
