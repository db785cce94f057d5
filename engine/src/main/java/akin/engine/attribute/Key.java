package akin.engine.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A value as bytes that sort as the values do, so that every comparison is a range of keys. The
 * first byte keeps the types apart. Integers and reals are one type: 2 and 2.0 have the same key,
 * as have 0.0 and -0.0. Texts sort by their code points.
 */
final class Key implements Comparable<Key> {
  /** The index keeps only so many bytes of a key: its type, and 128 of a text or word. */
  static final int STORED_BYTES = 129;

  private static final byte FLAG_TYPE = 1;
  private static final byte NUMBER_TYPE = 2;
  private static final byte TEXT_TYPE = 3;
  private static final byte LIST_TYPE = 4;
  private static final byte WORD_TYPE = 5;

  /** Stands for an item that lacks the attribute. It is the least key. */
  static final Key ABSENT = new Key();

  /** Sorts after infinity, whose key goes on with 0xff, 0xf0. */
  static final Key NAN = new Key(NUMBER_TYPE, (byte) 0xff, (byte) 0xff);

  /** Stands for any list of keywords. It is the greatest key of a value; those of words follow. */
  static final Key LIST = new Key(LIST_TYPE);

  private final byte[] bytes;

  private Key(byte... bytes) {
    this.bytes = bytes;
  }

  /** Returns the key of a String, Long, Double or Boolean. */
  static Key of(Object value) {
    return switch (value) {
      case Long integer -> integer(integer);
      case Double real -> real.isNaN() ? NAN : number(real, 0);
      case Boolean flag -> new Key(FLAG_TYPE, (byte) (flag ? 1 : 0));
      case String text -> {
        byte[] utf8 = text.getBytes(UTF_8);
        yield text(utf8, 0, utf8.length, Integer.MAX_VALUE);
      }
      default -> throw new IllegalArgumentException("not a single value: " + value);
    };
  }

  static Key text(byte[] utf8, int from, int to, int longest) {
    return string(TEXT_TYPE, utf8, from, Math.min(to - from, longest - 1));
  }

  /** Returns the key of a keyword, as the index keeps it. */
  static Key word(byte[] utf8, int from, int to) {
    return string(WORD_TYPE, utf8, from, Math.min(to - from, STORED_BYTES - 1));
  }

  private static Key string(byte type, byte[] utf8, int from, int length) {
    byte[] bytes = new byte[1 + length];
    bytes[0] = type;
    System.arraycopy(utf8, from, bytes, 1, length);
    return new Key(bytes);
  }

  /** An integer is the greatest double that does not exceed it, and a rest below 1,024. */
  private static Key integer(long value) {
    double floor = (double) value;
    if (floor == 0x1p63 || (long) floor > value) {
      floor = Math.nextDown(floor);
    }
    return number(floor, (int) (value - (long) floor));
  }

  private static Key number(double real, int rest) {
    long bits = Double.doubleToRawLongBits(real + 0.0);
    bits ^= (bits >> 63) | Long.MIN_VALUE;
    // Zeros at the end do not change the order, and most numbers have several.
    int length = rest == 0 ? Long.BYTES - Long.numberOfTrailingZeros(bits) / 8 : Long.BYTES + 2;
    byte[] bytes = new byte[1 + length];
    bytes[0] = NUMBER_TYPE;
    for (int i = 1; i <= length; i++) {
      bytes[i] = (byte) (i <= Long.BYTES ? bits >>> (64 - 8 * i) : rest >>> (80 - 8 * i));
    }
    return new Key(bytes);
  }

  /** Returns the bytes, which the caller must not change. */
  byte[] bytes() {
    return bytes;
  }

  Key prefix(int length) {
    return new Key(Arrays.copyOf(bytes, length));
  }

  /** Returns the least key above this one. */
  Key next() {
    return prefix(bytes.length + 1);
  }

  /** Returns the least key above all that start with this one. No type or UTF-8 ends in 0xff. */
  Key afterPrefix() {
    byte[] after = bytes.clone();
    after[after.length - 1]++;
    return new Key(after);
  }

  @Override
  public int compareTo(Key other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
