package akin.cli.files;

import com.google.common.collect.Iterators;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** A row of a table, with the number of the line on which it ends. Columns count from 0. */
record Cells(long line, List<String> texts) {
  /** Returns the rows that are not blank. A space as the delimiter stands for any run of blanks. */
  static Iterator<Cells> read(BufferedReader text, char delimiter) throws IOException {
    if (delimiter == ' ') {
      return TextFile.lines(text)
          .map(line -> new Cells(line.number(), Numbers.BLANKS.splitToList(line.text())))
          .iterator();
    }
    CSVParser parser =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(delimiter)
            .setIgnoreSurroundingSpaces(true)
            .setTrim(true)
            .get()
            .parse(text);
    return Iterators.filter(
        Iterators.transform(
            parser.iterator(), row -> new Cells(parser.getCurrentLineNumber(), row.toList())),
        row -> row.width() > 0);
  }

  /** Returns a cell, which is empty beyond the row's end. */
  String get(int column) {
    return column < texts.size() ? texts.get(column) : "";
  }

  /** Returns the number of cells, less the empty ones at the end. */
  int width() {
    int width = texts.size();
    while (width > 0 && texts.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  String place() {
    return "line " + line;
  }
}
