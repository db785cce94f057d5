package akin.engine.attribute;

import static akin.engine.kernel.Layouts.LONG;

import akin.engine.file.SectionWriter;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tells which items have a keyword: by a bitmap, or if it is rare, by a directory of its postings.
 */
final class Members {
  /** A bitmap may take 16 bytes for each member. */
  private static final int BITMAP_SPARSITY = 128;

  private final MemorySegment stored;
  private final @Nullable Directory directory;

  Members(MemorySegment postings, MemorySegment stored, int items) {
    this.stored = stored;
    int count = (int) (postings.byteSize() / Integer.BYTES);
    this.directory = isBitmap(items, count) ? null : new Directory(postings, stored, items);
  }

  private static boolean isBitmap(int items, int count) {
    return count >= items / BITMAP_SPARSITY;
  }

  static long bytes(int items, int count) {
    return isBitmap(items, count) ? Packed.bytes(items, 1) : Directory.bytes(count);
  }

  static void write(SectionWriter out, int items, int count, IntUnaryOperator ordinals)
      throws IOException {
    if (isBitmap(items, count)) {
      Packed.write(out, items, 1, count, ordinals, _ -> 1);
    } else {
      Directory.write(out, items, count, ordinals);
    }
  }

  /** Returns 1 for a member, and otherwise 0. */
  int bit(int ordinal) {
    return directory == null
        ? (int) (word(ordinal) >>> ordinal) & 1
        : ~directory.indexOf(ordinal) >>> 31;
  }

  private long word(int ordinal) {
    return stored.get(LONG, (long) Long.BYTES * (ordinal >>> 6));
  }

  /** Fills an array of just the right length with the items that are no members. */
  void copyOthers(int[] ordinals) {
    for (int ordinal = 0, at = 0; at < ordinals.length; ordinal++) {
      if (directory == null) {
        // Skips the members, a word at a time.
        long others = ~word(ordinal) >>> ordinal;
        if (others == 0) {
          ordinal |= Long.SIZE - 1;
          continue;
        }
        ordinal += Long.numberOfTrailingZeros(others);
      } else if (directory.indexOf(ordinal) >= 0) {
        continue;
      }
      ordinals[at++] = ordinal;
    }
  }
}
