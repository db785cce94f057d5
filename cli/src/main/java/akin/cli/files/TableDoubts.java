package akin.cli.files;

import static java.util.Objects.requireNonNullElse;

import akin.common.Errors;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks at a table's first rows for a header, labels or ids. Taken for values, any of them would
 * give wrong distances and no error, so where the rows leave a doubt, the user is asked.
 */
final class TableDoubts {
  private static final Pattern NO_VALUE = Pattern.compile("(?i)id|index|label|class|target|");

  /** Among fractions, so many whole numbers in a row or a column are no accident. */
  private static final int RUN = 3;

  /** Beside this many columns of fractions, even one whole number stands out. */
  private static final int WIDE = 16;

  private TableDoubts() {}

  /** Tells whether the first row of a table of numbers is its header. */
  static boolean hasHeader(List<Cells> sample, Columns columns) {
    Cells first = sample.getFirst();
    List<Cells> rest = sample.subList(1, sample.size());
    int[] filled =
        Arrays.stream(columns.values(first.width()))
            .filter(column -> !Numbers.isMissing(first.get(column)))
            .toArray();
    int[] words =
        Arrays.stream(filled)
            .filter(column -> Numbers.tryParse(first.get(column)) == null)
            .toArray();
    boolean wordAboveNumber =
        rest.stream().anyMatch(row -> numbers(row, words).anyMatch(Double::isFinite));
    if (wordAboveNumber && words.length == filled.length) {
      return true;
    }
    // pandas names columns 0, 1, 2 and so on.
    boolean numbered =
        countsUp(numbers(first, filled).toArray())
            && (first.get(0).isEmpty() || mostlyFractions(rest, columns, -1));
    if (wordAboveNumber || numbered) {
      throw new IllegalArgumentException(
          "%s %s, so it may be a header or a row of values; give --header or --no-header"
              .formatted(
                  first.place(),
                  wordAboveNumber
                      ? "has " + Errors.quote(first.get(words[0])) + " among numbers"
                      : "counts up"));
    }
    return false;
  }

  /** Refuses a column of values that looks like labels or ids, by its name or as the first. */
  static void checkNoLabels(@Nullable Cells header, List<Cells> sample, Columns columns) {
    if (header != null) {
      for (int column : columns.values(header.width())) {
        if (NO_VALUE.matcher(header.get(column)).matches()) {
          throw doubt(column, "is named \"" + header.get(column) + "\"");
        }
      }
    }
    int[] values = columns.values(sample.getFirst().width());
    if (values.length < 2 || !mostlyFractions(sample, columns, values[0])) {
      return;
    }
    double[] first =
        sample.stream()
            .flatMapToDouble(row -> numbers(row, values[0]))
            .filter(Double::isFinite)
            .toArray();
    boolean few =
        first.length >= RUN && Arrays.stream(first).distinct().count() < 0.7 * first.length;
    if (first.length > 0
        && Arrays.stream(first).allMatch(TableDoubts::isWhole)
        && (few || countsUp(first) || values.length > WIDE)) {
      throw doubt(values[0], "has whole numbers in front of fractions");
    }
  }

  private static IllegalArgumentException doubt(int column, String sign) {
    return new IllegalArgumentException(
        "column %1$d %2$s, so it may hold labels or ids; give --label-column %1$d or --id-column %1$d to keep it out of the distance, or --no-label to measure it"
            .formatted(column + 1, sign));
  }

  /** Tells whether most values are fractions, one column apart. */
  private static boolean mostlyFractions(List<Cells> rows, Columns columns, int except) {
    return rows.stream()
            .flatMapToDouble(
                row ->
                    numbers(
                        row,
                        Arrays.stream(columns.values(row.width()))
                            .filter(column -> column != except)
                            .toArray()))
            .filter(Double::isFinite)
            .map(number -> isWhole(number) ? 0 : 1)
            .average()
            .orElse(0)
        > 0.5;
  }

  private static boolean countsUp(double[] numbers) {
    return numbers.length >= RUN
        && (numbers[0] == 0 || numbers[0] == 1)
        && IntStream.range(0, numbers.length).allMatch(i -> numbers[i] == numbers[0] + i);
  }

  /** Returns NaN for a cell that holds no number. */
  private static DoubleStream numbers(Cells row, int... columns) {
    return Arrays.stream(columns)
        .mapToDouble(column -> requireNonNullElse(Numbers.tryParse(row.get(column)), Double.NaN));
  }

  private static boolean isWhole(double number) {
    return number == Math.rint(number);
  }
}
