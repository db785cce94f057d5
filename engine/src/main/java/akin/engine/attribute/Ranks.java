package akin.engine.attribute;

import akin.engine.file.SectionWriter;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rank of each item's value, as in Lucene's sorted doc values. Rank 0 means that it has none. A
 * rare attribute stores only the items that have it, with a directory, and then their ranks.
 */
record Ranks(@Nullable Directory directory, Packed packed) {
  /** A rank for every item may take this much for each value. The other layout takes about 10. */
  private static final long DENSE_BYTES = 16;

  private static int bits(int ranks) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(ranks - 1);
  }

  private static boolean isDense(int items, int present, int bits) {
    return Packed.bytes(items, bits) <= DENSE_BYTES * present;
  }

  /** Writes the ranks of the items that have a value. Their ordinals ascend. */
  static void write(
      SectionWriter out,
      int items,
      int present,
      int ranks,
      IntUnaryOperator ordinals,
      IntUnaryOperator theirRanks)
      throws IOException {
    int bits = bits(ranks);
    if (isDense(items, present, bits)) {
      Packed.write(out, items, bits, present, ordinals, theirRanks);
      return;
    }
    for (int i = 0; i < present; i++) {
      out.putInt(ordinals.applyAsInt(i));
    }
    Directory.write(out, items, present, ordinals);
    Packed.write(out, present, bits, present, i -> i, theirRanks);
  }

  static Ranks read(Slices in, int items, int present, int ranks) {
    int bits = bits(ranks);
    if (isDense(items, present, bits)) {
      return new Ranks(null, new Packed(in.next(Packed.bytes(items, bits)), bits));
    }
    MemorySegment ordinals = in.ints(present);
    Directory directory = new Directory(ordinals, in.next(Directory.bytes(present)), items);
    return new Ranks(directory, new Packed(in.next(Packed.bytes(present, bits)), bits));
  }

  int get(int ordinal) {
    if (directory == null) {
      return packed.get(ordinal);
    }
    int row = directory.indexOf(ordinal);
    return row < 0 ? 0 : packed.get(row);
  }
}
