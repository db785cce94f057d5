package akin.cli.output;

import akin.v1.AttributeValue;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.List;

/**
 * Turns messages into JSON that scripts can use as it is. Protobuf's own form would quote 64-bit
 * numbers, leave out a distance of 0, and wrap each attribute in its type.
 */
public final class Json {
  private Json() {}

  /** Leaves out empty lists and absent parts. */
  public static JsonObject of(Message message) {
    JsonObject object = new JsonObject();
    for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
      if (field.isRepeated()
          ? message.getRepeatedFieldCount(field) > 0
          : !field.hasPresence() || message.hasField(field)) {
        object.add(field.getJsonName(), value(message.getField(field)));
      }
    }
    return object;
  }

  public static JsonElement plain(AttributeValue attribute) {
    return switch (attribute.getValueCase()) {
      case TEXT -> value(attribute.getText());
      case INTEGER -> value(attribute.getInteger());
      case NUMBER -> value(attribute.getNumber());
      case FLAG -> value(attribute.getFlag());
      case KEYWORDS -> value(attribute.getKeywords().getValuesList());
      case VALUE_NOT_SET -> JsonNull.INSTANCE;
    };
  }

  private static JsonElement value(Object value) {
    return switch (value) {
      case AttributeValue attribute -> plain(attribute);
      case Message message -> of(message);
      case List<?> list -> {
        JsonArray array = new JsonArray();
        list.forEach(element -> array.add(value(element)));
        yield array;
      }
      // JSON has no infinities.
      case Number number ->
          Double.isFinite(number.doubleValue()) ? new JsonPrimitive(number) : JsonNull.INSTANCE;
      case Boolean flag -> new JsonPrimitive(flag);
      default -> new JsonPrimitive(value.toString());
    };
  }
}
