package akin.cli.files;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Doubles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;

/** A square matrix in double precision: a {@code .npy} file, or text with a row on each line. */
public final class MatrixFile {
  /** A cell that is empty, or cut by a decimal comma, shows in the length of its row. */
  private static final CharMatcher SEPARATORS = CharMatcher.anyOf(",;\"[] \t");

  private MatrixFile() {}

  /** Returns the entries, row by row. */
  public static List<Double> read(Path file) throws IOException {
    try {
      List<double[]> rows = rows(file);
      checkArgument(!rows.isEmpty(), "it has no rows");
      for (double[] row : rows) {
        checkArgument(
            row.length == rows.size(),
            "a matrix must be square, but it has %s rows, and a row of %s numbers",
            rows.size(),
            row.length);
      }
      return Doubles.asList(Doubles.concat(rows.toArray(double[][]::new)));
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw FileProblems.in(file, e);
    }
  }

  private static List<double[]> rows(Path file) throws IOException {
    if (Ascii.toLowerCase(file.toString()).endsWith(".npy")) {
      NpyFile array = new NpyFile(file);
      return LongStream.range(0, array.rows()).mapToObj(array::doubles).toList();
    }
    try (BufferedReader text = TextFile.open(file)) {
      return TextFile.lines(text)
          .filter(line -> !SEPARATORS.matchesAllOf(line.text()))
          .map(line -> Numbers.list(SEPARATORS.replaceFrom(line.text(), ' '), line.place()))
          .toList();
    }
  }
}
