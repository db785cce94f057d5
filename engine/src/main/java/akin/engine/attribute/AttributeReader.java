package akin.engine.attribute;

import static akin.engine.attribute.AttributeFormat.FLAG;
import static akin.engine.attribute.AttributeFormat.INTEGER;
import static akin.engine.attribute.AttributeFormat.KEYWORDS;
import static akin.engine.attribute.AttributeFormat.REAL;
import static akin.engine.attribute.AttributeFormat.TEXT;
import static akin.engine.attribute.AttributeFormat.TYPE_BITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;

/** Steps through an item's attributes, and the words of each, decoding only what is asked for. */
final class AttributeReader {
  private final byte[] bytes;
  private int at;
  private int nameStart;
  private int nameEnd;
  private int type;
  private int start;
  private int end;
  private int wordStart;

  AttributeReader(Attributes attributes) {
    this.bytes = attributes.bytes();
  }

  /** Moves to the next attribute, if there is one. */
  boolean next() {
    if (end == bytes.length) {
      return false;
    }
    at = end;
    int nameLength = varint();
    nameStart = at;
    at += nameLength;
    nameEnd = at;
    int head = varint();
    type = head & ((1 << TYPE_BITS) - 1);
    start = at;
    end = at + (head >>> TYPE_BITS);
    return true;
  }

  /** Moves on to an attribute, if there is one of that name. */
  boolean seek(byte[] name) {
    while (next()) {
      if (Arrays.equals(bytes, nameStart, nameEnd, name, 0, name.length)) {
        return true;
      }
    }
    return false;
  }

  String name() {
    return string(nameStart, nameEnd);
  }

  /** Decodes the value. This uses up its words. */
  Object value() {
    return switch (type) {
      case TEXT -> string(start, end);
      case INTEGER -> Long.valueOf(bits());
      case REAL -> Double.valueOf(Double.longBitsToDouble(bits()));
      case FLAG -> Boolean.valueOf(bytes[start] != 0);
      default -> {
        ImmutableList.Builder<String> words = ImmutableList.builder();
        while (nextWord()) {
          words.add(string(wordStart, at));
        }
        yield words.build();
      }
    };
  }

  /** Returns the value's key. That of a text is cut to a length. */
  Key key(int longest) {
    return switch (type) {
      case TEXT -> Key.text(bytes, start, end, longest);
      case KEYWORDS -> Key.LIST;
      default -> Key.of(value());
    };
  }

  /** Moves to the next word, if the value is a list and has one. */
  boolean nextWord() {
    if (type != KEYWORDS || at == end) {
      return false;
    }
    int length = varint();
    wordStart = at;
    at += length;
    return true;
  }

  boolean wordIs(byte[] word) {
    return Arrays.equals(bytes, wordStart, at, word, 0, word.length);
  }

  Key wordKey() {
    return Key.word(bytes, wordStart, at);
  }

  private String string(int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
  }

  private long bits() {
    long bits = bytes[start];
    for (int i = start + 1; i < end; i++) {
      bits = (bits << 8) | (bytes[i] & 0xff);
    }
    return bits;
  }

  private int varint() {
    int value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[at++];
      value |= (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
