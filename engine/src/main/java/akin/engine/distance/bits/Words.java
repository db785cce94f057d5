package akin.engine.distance.bits;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.value.Value;
import akin.engine.value.Values;

/** Reads codes as little-endian words of 32 bits, the last filled up with zeros. */
final class Words {
  private Words() {}

  static int count(int bytes) {
    return Math.ceilDiv(bytes, Integer.BYTES);
  }

  static int[] of(Value value) {
    byte[] bytes = value.bytes();
    int[] words = new int[count(bytes.length)];
    for (int at = 0; at < bytes.length; at++) {
      words[at / Integer.BYTES] |= (bytes[at] & 0xff) << (at % Integer.BYTES * Byte.SIZE);
    }
    return words;
  }

  static int[] of(Values values, int row) {
    int[] words = new int[count(values.width())];
    for (int word = 0; word < words.length; word++) {
      words[word] = read(values, row, word);
    }
    return words;
  }

  /** Counts the bits in which a code and a row differ. */
  static int distance(int[] code, Values values, int row) {
    int distance = 0;
    for (int word = 0; word < code.length; word++) {
      distance += Integer.bitCount(code[word] ^ read(values, row, word));
    }
    return distance;
  }

  static int read(Values values, int row, int word) {
    int start = word * Integer.BYTES;
    long offset = values.offset(row);
    if (start + Integer.BYTES <= values.width()) {
      return values.data().get(INT, offset + start);
    }
    int bits = 0;
    for (int at = values.width() - 1; at >= start; at--) {
      bits = bits << Byte.SIZE | (values.data().get(BYTE, offset + at) & 0xff);
    }
    return bits;
  }
}
