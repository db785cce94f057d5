package akin.common;

import akin.engine.attribute.Attributes;
import akin.v1.AttributeValue;
import akin.v1.Keywords;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;

/** Converts attributes between messages and the engine's form. */
public final class AttributeValues {
  private AttributeValues() {}

  public static Attributes toAttributes(Map<String, AttributeValue> values) {
    return values.isEmpty()
        ? Attributes.EMPTY
        : Attributes.of(Maps.transformValues(values, AttributeValues::toObject));
  }

  public static Map<String, AttributeValue> toMessages(Attributes attributes) {
    return Maps.transformValues(attributes.asMap(), AttributeValues::toMessage);
  }

  public static Object toObject(AttributeValue value) {
    return switch (value.getValueCase()) {
      case TEXT -> value.getText();
      case INTEGER -> value.getInteger();
      case NUMBER -> value.getNumber();
      case FLAG -> value.getFlag();
      case KEYWORDS -> List.copyOf(value.getKeywords().getValuesList());
      case VALUE_NOT_SET -> throw new IllegalArgumentException("an attribute has no value");
    };
  }

  public static AttributeValue toMessage(Object value) {
    AttributeValue.Builder message = AttributeValue.newBuilder();
    switch (value) {
      case String text -> message.setText(text);
      case Long integer -> message.setInteger(integer);
      case Double number -> message.setNumber(number);
      case Boolean flag -> message.setFlag(flag);
      default -> {
        Keywords.Builder keywords = message.getKeywordsBuilder();
        ((List<?>) value).forEach(word -> keywords.addValues((String) word));
      }
    }
    return message.build();
  }
}
