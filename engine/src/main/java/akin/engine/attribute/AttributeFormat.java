package akin.engine.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The stored form of an item's attributes. Each length is a varint. Each attribute, in the order of
 * the names, has:
 *
 * <pre>
 * name   its length, and its UTF-8
 * head   the length of the value, shifted left over 3 bits of type
 * value  text: UTF-8; integer: its fewest bytes; real: its 8 bytes; flag: 0 or 1;
 *        keywords: each word's length and UTF-8. Numbers are big-endian.
 * </pre>
 */
final class AttributeFormat {
  static final int TYPE_BITS = 3;
  static final int TEXT = 0;
  static final int INTEGER = 1;
  static final int REAL = 2;
  static final int FLAG = 3;
  static final int KEYWORDS = 4;

  private AttributeFormat() {}

  static byte[] encode(Map<String, Object> values) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (Map.Entry<String, Object> attribute : new TreeMap<>(values).entrySet()) {
      putString(out, attribute.getKey());
      switch (attribute.getValue()) {
        case String text -> putValue(out, TEXT, text.getBytes(UTF_8));
        case Long integer -> putValue(out, INTEGER, BigInteger.valueOf(integer).toByteArray());
        case Double real -> putValue(out, REAL, Longs.toByteArray(Double.doubleToLongBits(real)));
        case Boolean flag -> putValue(out, FLAG, new byte[] {(byte) (flag ? 1 : 0)});
        case List<?> words when words.stream().allMatch(String.class::isInstance) -> {
          ByteArrayOutputStream list = new ByteArrayOutputStream();
          words.forEach(word -> putString(list, (String) word));
          putValue(out, KEYWORDS, list.toByteArray());
        }
        default ->
            throw new IllegalArgumentException(
                "attribute \"%s\" must be a String, Long, Double, Boolean or List of Strings"
                    .formatted(attribute.getKey()));
      }
    }
    return out.toByteArray();
  }

  private static void putValue(ByteArrayOutputStream out, int type, byte[] value) {
    putVarint(out, Math.multiplyExact(value.length, 1 << TYPE_BITS) | type);
    out.writeBytes(value);
  }

  private static void putString(ByteArrayOutputStream out, String string) {
    byte[] utf8 = string.getBytes(UTF_8);
    putVarint(out, utf8.length);
    out.writeBytes(utf8);
  }

  private static void putVarint(ByteArrayOutputStream out, int value) {
    int rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      out.write(rest | 0x80);
    }
    out.write(rest);
  }
}
