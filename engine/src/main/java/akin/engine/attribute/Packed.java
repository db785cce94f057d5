package akin.engine.attribute;

import static akin.engine.kernel.Layouts.LONG;

import akin.engine.file.SectionWriter;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.function.IntUnaryOperator;

/** Stored numbers of so many bits each. Spare bytes at the end let one load fetch any of them. */
record Packed(MemorySegment memory, int bits) {
  static long bytes(int size, int bits) {
    return (Math.ceilDiv((long) size * bits, Long.SIZE) + 1) * Long.BYTES;
  }

  /** Writes so many numbers, of which {@code count} are given by place, and the others are 0. */
  static void write(
      SectionWriter out,
      int size,
      int bits,
      int count,
      IntUnaryOperator places,
      IntUnaryOperator numbers)
      throws IOException {
    long[] words = new long[(int) (bytes(size, bits) / Long.BYTES)];
    for (int i = 0; i < count; i++) {
      long bit = (long) places.applyAsInt(i) * bits;
      long number = numbers.applyAsInt(i);
      int word = (int) (bit / Long.SIZE);
      int shift = (int) (bit % Long.SIZE);
      words[word] |= number << shift;
      words[word + 1] |= number >>> 1 >>> (Long.SIZE - 1 - shift);
    }
    for (long word : words) {
      out.putLong(word);
    }
  }

  int get(int index) {
    long bit = (long) index * bits;
    return (int) (memory.get(LONG, bit >>> 3) >>> (bit & 7)) & ((1 << bits) - 1);
  }
}
