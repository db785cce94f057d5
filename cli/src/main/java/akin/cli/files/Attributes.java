package akin.cli.files;

import akin.v1.AttributeValue;
import akin.v1.Keywords;
import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.regex.Pattern;

/** Tells the types of attributes from the way they are written. */
public final class Attributes {
  /** Leading zeros mark a code, such as a postcode, which a number would lose. */
  private static final Pattern INTEGER = Pattern.compile("-?(0|[1-9]\\d*)");

  private static final Pattern NUMBER =
      Pattern.compile("-?((0|[1-9]\\d*)(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?");
  private static final Pattern LIST_OR_QUOTED = Pattern.compile("(?s)\\[.*]|\".*\"");

  private Attributes() {}

  /** Reads 7, 7.5, true and [a, b] as their types, and all else, or "7" in quotes, as text. */
  public static AttributeValue parse(String written) {
    AttributeValue.Builder value = AttributeValue.newBuilder().setText(written);
    if (INTEGER.matcher(written).matches()) {
      Long integer = Longs.tryParse(written);
      if (integer != null) {
        value.setInteger(integer);
      }
    } else if (NUMBER.matcher(written).matches() && Double.isFinite(Double.parseDouble(written))) {
      value.setNumber(Double.parseDouble(written));
    } else if (Ascii.equalsIgnoreCase(written, "true")
        || Ascii.equalsIgnoreCase(written, "false")) {
      value.setFlag(Boolean.parseBoolean(written));
    } else if (LIST_OR_QUOTED.matcher(written).matches()) {
      try {
        return of(JsonParser.parseString(written));
      } catch (JsonParseException e) {
        return text(written);
      }
    }
    return value.build();
  }

  /** Takes a flat array as keywords. Objects and nested arrays are kept as their JSON text. */
  static AttributeValue of(JsonElement json) {
    return switch (json) {
      case JsonPrimitive primitive ->
          primitive.isString() ? text(primitive.getAsString()) : parse(primitive.getAsString());
      case JsonArray array when array.asList().stream().allMatch(JsonElement::isJsonPrimitive) -> {
        Keywords.Builder keywords = Keywords.newBuilder();
        array.forEach(word -> keywords.addValues(word.getAsString()));
        yield AttributeValue.newBuilder().setKeywords(keywords).build();
      }
      default -> text(json.toString());
    };
  }

  static AttributeValue text(String text) {
    return AttributeValue.newBuilder().setText(text).build();
  }
}
