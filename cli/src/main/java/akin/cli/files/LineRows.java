package akin.cli.files;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.TextFile.Line;
import akin.v1.FeatureKind;
import akin.v1.Item;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.Iterator;
import java.util.function.Function;

/** Reads the formats with a row on each line. Blank lines are no rows, but keep their numbers. */
final class LineRows {
  private static final JsonFormat.Parser PARSER = JsonFormat.parser();

  private LineRows() {}

  /** Reads each line, just as it stands, as a string or a geometry. */
  static Iterator<Row> values(BufferedReader text, FeatureKind kind, boolean formatWasGiven) {
    PeekingIterator<Line> lines = Iterators.peekingIterator(TextFile.lines(text).iterator());
    checkArgument(
        formatWasGiven || !lines.hasNext() || !lines.peek().text().startsWith(">"),
        "it starts with \">\", as FASTA does; give --format fasta, or --format lines");
    return rows(
        lines,
        line -> {
          checkArgument(line.indexOf(0) < 0, "it has a NUL, so it is not text; save it as UTF-8");
          return Parts.item(Parts.of(kind, line)).build();
        });
  }

  /** Reads each line as an {@code Item} in Protobuf's JSON form. */
  static Iterator<Row> items(BufferedReader text) {
    return rows(TextFile.lines(text).iterator(), LineRows::item);
  }

  private static Iterator<Row> rows(Iterator<Line> lines, Function<String, Item> parser) {
    return Iterators.transform(
        lines, line -> new Row(line.number() - 1, line.place(), () -> parser.apply(line.text())));
  }

  private static Item item(String line) {
    checkArgument(
        isOneObject(line), "it is not one JSON object; write an item a line, as \"akin get\" does");
    Item.Builder item = Item.newBuilder();
    try {
      PARSER.merge(line, item);
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException(
          "it is no item as \"akin get\" prints them: " + FileProblems.ofProtoJson(e), e);
    }
    checkArgument(
        !item.getId().isEmpty() || item.getFeaturesCount() > 0 || !item.getMedia().isEmpty(),
        "it has neither an id nor features");
    return item.build();
  }

  /** Protobuf's parser would drop whatever follows the first object. */
  private static boolean isOneObject(String line) {
    JsonReader json = new JsonReader(new StringReader(line));
    json.setStrictness(Strictness.STRICT);
    try {
      boolean object = json.peek() == JsonToken.BEGIN_OBJECT;
      json.skipValue();
      return object && json.peek() == JsonToken.END_DOCUMENT;
    } catch (IOException e) {
      return false;
    }
  }
}
