package akin.engine.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An item's attributes, in their stored form. A value is a String, a Long, a Double, a Boolean or a
 * List of Strings.
 */
public final class Attributes {
  public static final Attributes EMPTY = new Attributes(new byte[0]);

  private final byte[] bytes;

  private Attributes(byte[] bytes) {
    this.bytes = bytes;
  }

  public static Attributes of(Map<String, Object> values) {
    return wrap(AttributeFormat.encode(values));
  }

  /** Takes the array over; the caller must not change it. */
  public static Attributes wrap(byte[] bytes) {
    return bytes.length == 0 ? EMPTY : new Attributes(bytes);
  }

  /** Returns the stored form, which the caller must not change. It is empty if there are none. */
  public byte[] bytes() {
    return bytes;
  }

  /** Returns all values, in the order of their names. */
  public Map<String, Object> asMap() {
    Map<String, Object> values = new LinkedHashMap<>();
    for (AttributeReader reader = new AttributeReader(this); reader.next(); ) {
      values.put(reader.name(), reader.value());
    }
    return Collections.unmodifiableMap(values);
  }

  public @Nullable Object get(String name) {
    AttributeReader reader = new AttributeReader(this);
    return reader.seek(name.getBytes(UTF_8)) ? reader.value() : null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Attributes attributes && Arrays.equals(bytes, attributes.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return asMap().toString();
  }
}
