package akin.engine.distance.geometry;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.json.simple.parser.JSONParser;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.jts.io.geojson.GeoJsonReader;

/** Reads WKT and GeoJSON with JTS, and refuses the slips that its readers let pass. */
final class GeometryText {
  /** The readers recurse. */
  private static final int MAX_DEPTH = 32;

  /** Their messages may quote any amount of the text. */
  private static final int MAX_REASON = 200;

  private GeometryText() {}

  static Geometry read(String text) {
    boolean isJson = text.stripLeading().startsWith("{");
    checkArgument(!text.isBlank(), "is blank; give WKT or a GeoJSON geometry");
    checkArgument(isJson || text.indexOf('#') < 0, "is not valid WKT: it has a '#'");
    checkDepth(text);
    try {
      return isJson ? geoJson(text) : wkt(text);
    } catch (ParseException
        | org.json.simple.parser.ParseException
        | IOException
        | RuntimeException e) {
      // The readers meet a member of the wrong type with whatever exception that causes.
      throw new IllegalArgumentException(
          "is not valid %s: %s".formatted(isJson ? "GeoJSON" : "WKT", reason(e)), e);
    }
  }

  private static Geometry wkt(String text) throws ParseException, IOException {
    StringReader reader = new StringReader(text);
    Geometry geometry = new WKTReader().read(reader);
    int unread = (int) reader.skip(text.length());
    String rest = text.substring(text.length() - unread).strip();
    checkArgument(rest.isEmpty(), "the geometry is followed by \"%s\"", rest);
    return geometry;
  }

  private static Geometry geoJson(String text)
      throws ParseException, org.json.simple.parser.ParseException {
    checkPositions(new JSONParser().parse(text));
    return new GeoJsonReader(new GeometryFactory()).read(text);
  }

  /** The reader would take a missing coordinate for 0. */
  private static void checkPositions(Object json) {
    if (json instanceof Map<?, ?> object) {
      checkArgument(
          !String.valueOf(object.get("type")).startsWith("Feature"),
          "it holds features; give a geometry alone");
      Stream.of(object.get("geometries"), object.get("coordinates"))
          .filter(member -> member instanceof List<?> list && !list.isEmpty())
          .forEach(GeometryText::checkPositions);
    } else if (json instanceof List<?> list) {
      checkArgument(
          list.size() >= 2 || (list.size() == 1 && !(list.getFirst() instanceof Number)),
          "a coordinate is missing in %s",
          list);
      list.forEach(GeometryText::checkPositions);
    }
  }

  private static String reason(Exception failure) {
    Throwable cause = Throwables.getRootCause(failure);
    if (cause instanceof ClassCastException || cause instanceof NullPointerException) {
      return "a member is missing, or is not nested as its type requires";
    }
    String message = cause.getMessage();
    return Ascii.truncate(message != null ? message : cause.toString(), MAX_REASON, "...");
  }

  private static void checkDepth(String text) {
    int depth = 0;
    boolean quoted = false;
    for (int at = 0; at < text.length(); at++) {
      switch (text.charAt(at)) {
        case '\\' -> at++;
        case '"' -> quoted = !quoted;
        case '(', '[', '{' -> depth += quoted ? 0 : 1;
        case ')', ']', '}' -> depth -= quoted ? 0 : 1;
        default -> {}
      }
      checkArgument(depth <= MAX_DEPTH, "nests more than %s brackets deep", MAX_DEPTH);
    }
  }
}
