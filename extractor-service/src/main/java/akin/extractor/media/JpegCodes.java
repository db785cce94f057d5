package akin.extractor.media;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * One of JPEG's Huffman tables, arranged to pass over coefficients without decoding them. A step
 * packs the bits that it takes, above them the coefficients that it passes, and above those how
 * many of them come before its last symbol.
 */
final class JpegCodes {
  static final int BLOCK = 64;

  private static final int LONGEST_CODE = 16;
  private static final int WINDOW = 12;
  private static final int SIXTEEN_ZEROS = 0xf0;

  /** For any 16 bits, the length of the code that they start with, and above it the symbol. */
  private final char[] symbols = new char[1 << LONGEST_CODE];

  /** For any 12 bits, a step over all symbols whose codes end within them. */
  private final int[] strides = new int[1 << WINDOW];

  /** Takes the number of codes of each length, and then their symbols. */
  JpegCodes(ByteBuffer table) {
    int next = 0;
    for (int length = 1, symbol = LONGEST_CODE; length <= LONGEST_CODE; length++) {
      for (int count = table.get(length - 1) & 0xff; count > 0; count--) {
        int end = next + (1 << (LONGEST_CODE - length));
        Arrays.fill(symbols, next, end, (char) (table.get(symbol++) << 8 | length));
        next = end;
      }
    }
    Arrays.setAll(strides, this::strideOf);
  }

  /** Returns the length of the table at a buffer's position. */
  static int length(ByteBuffer tables) {
    int length = LONGEST_CODE;
    for (int i = 0; i < LONGEST_CODE; i++) {
      length += tables.get(tables.position() + i) & 0xff;
    }
    return length;
  }

  private int strideOf(int window) {
    int stride = BLOCK << 16;
    for (int taken = 0, passed = 0; taken < WINDOW && passed < BLOCK; ) {
      int code = symbols[(window << (LONGEST_CODE - WINDOW + taken)) & 0xffff];
      if (code == 0 || taken + (code & 0xff) > WINDOW) {
        break;
      }
      stride = (passed << 16 | passed << 8 | taken) + stepOf(code);
      taken = stride & 0xff;
      passed = stride >> 8 & 0xff;
    }
    return stride;
  }

  /**
   * A symbol counts some zeros, and the bits of the coefficient after them. No bits end a block.
   */
  static int stepOf(int code) {
    int symbol = code >> 8;
    int bits = symbol & 0xf;
    int passed = bits > 0 || symbol == SIXTEEN_ZEROS ? (symbol >> 4) + 1 : BLOCK;
    return passed << 8 | ((code & 0xff) + bits);
  }

  /** Returns the length of the code in a word's top bits, and above it the symbol. */
  int code(long word) throws IOException {
    int code = symbols[(int) (word >>> (Long.SIZE - LONGEST_CODE))];
    if (code == 0) {
      throw new IOException("it has a code that is not in its tables");
    }
    return code;
  }

  /** Returns the longest step that stays in a block of which some coefficients are passed. */
  int step(long word, int passed) throws IOException {
    int stride = strides[(int) (word >>> (Long.SIZE - WINDOW))];
    return passed + (stride >> 16) < BLOCK ? stride : stepOf(code(word));
  }
}
