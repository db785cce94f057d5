package akin.extractor.media;

import java.io.EOFException;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads the coded data of a JPEG, one stretch between markers at a time. It alters the bytes. */
final class JpegBits {
  /** The bytes that must follow the file, so that a block may run past its end unchecked. */
  static final int PADDING = 512;

  static final int FIRST_RESTART = 0xd0;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_SEVENS = 0x7f * ONES;

  private final byte[] bytes;
  private final int size;
  private int position;
  private int limit;

  JpegBits(byte[] bytes) {
    this.bytes = bytes;
    this.size = bytes.length - PADDING;
  }

  /** Starts on a stretch, and returns where it ends. Takes out the zero that follows each 0xff. */
  int open(int start) {
    int from = start;
    int to = start;
    for (boolean more = true; more; ) {
      int mark = nextMark(from);
      more = mark + 1 < size && bytes[mark + 1] == 0;
      int length = mark - from + (more ? 1 : 0);
      System.arraycopy(bytes, from, bytes, to, length);
      to += length;
      from = more ? mark + 2 : mark;
    }
    position = start * Byte.SIZE;
    limit = to * Byte.SIZE;
    return from;
  }

  /** Starts on the stretch after the restart marker at a place, and returns where it ends. */
  int restart(int at) throws EOFException {
    ByteBuffer file = ByteBuffer.wrap(bytes, at, size - at);
    if ((nextMarker(file) & ~7) != FIRST_RESTART) {
      throw new EOFException();
    }
    return open(file.position());
  }

  /** Moves a buffer of the file past the next marker, and returns that, or -1 at the end. */
  int nextMarker(ByteBuffer file) {
    for (int at = nextMark(file.position()); at + 1 < size; at = nextMark(at + 1)) {
      int marker = bytes[at + 1] & 0xff;
      if (marker != 0 && marker != 0xff) {
        file.position(at + 2);
        return marker;
      }
    }
    return -1;
  }

  /** Returns the place of the next 0xff, or the end of the file. */
  private int nextMark(int from) {
    for (int i = from; i < size; i += Long.BYTES) {
      long word = (long) WORD.get(bytes, i);
      long marks = ((word & LOW_SEVENS) + ONES) & word & ~LOW_SEVENS;
      if (marks != 0) {
        return i + Long.numberOfLeadingZeros(marks) / Byte.SIZE;
      }
    }
    return size;
  }

  /** Returns at least 57 bits, at the top of a word. */
  private long word(int at) {
    return (long) WORD.get(bytes, at >>> 3) << (at & 7);
  }

  int bit() throws IOException {
    int bit = (int) (word(position) >>> 63);
    moveTo(position + 1);
    return bit;
  }

  /** Returns how much a block's first coefficient differs from that of the block before. */
  int difference(JpegCodes codes) throws IOException {
    long word = word(position);
    int code = codes.code(word);
    moveTo(position + (code & 0xff) + (code >> 8 & 0xf));
    return valueAfter(code, word);
  }

  private static int valueAfter(int code, long word) {
    int bits = code >> 8 & 0xf;
    long rest = word << (code & 0xff);
    // A value that starts with a zero is negative, and has its bits inverted.
    int negative = (int) (~rest >> 63);
    return (int) (rest >>> 1 >>> (63 - bits)) - (negative & ((1 << bits) - 1));
  }

  /** Reads a block's coefficients up to a count, after the first, and passes over the rest. */
  void finishBlock(JpegCodes codes, short[] coefficients, int start, int count) throws IOException {
    int at = position;
    int passed = 1;
    while (passed < count) {
      long word = word(at);
      int code = codes.code(word);
      int step = JpegCodes.stepOf(code);
      at += step & 0xff;
      passed += step >> 8;
      if (passed <= count) {
        coefficients[start + passed - 1] = (short) valueAfter(code, word);
      }
    }
    while (passed < JpegCodes.BLOCK) {
      // A step takes at most 31 bits and looks at 16, so a word is enough for two.
      long word = word(at);
      int step = codes.step(word, passed);
      at += step & 0xff;
      passed += step >> 8 & 0xff;
      if (passed < JpegCodes.BLOCK) {
        step = codes.step(word << step, passed);
        at += step & 0xff;
        passed += step >> 8 & 0xff;
      }
    }
    moveTo(at);
  }

  private void moveTo(int at) throws EOFException {
    if (at > limit) {
      throw new EOFException();
    }
    position = at;
  }
}
