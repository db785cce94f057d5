package akin.engine.lsh;

import static akin.engine.kernel.Layouts.INT;

import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/**
 * One stored hash table, from keys to rows.
 *
 * <p>The top bits of a key's hash pick a cell, which is a run of entries. An entry is one int: a
 * row in the low bits, and as many further bits of the hash as fit above it. Keys that agree in all
 * those bits share a bucket, which only adds candidates.
 */
final class Buckets {
  private final int rowBits;
  private final MemorySegment starts;
  private final MemorySegment entries;

  Buckets(Sections sections, String prefix, int table) {
    this.starts = sections.get(startsName(prefix, table));
    this.entries = sections.get(entriesName(prefix, table));
    this.rowBits = rowBits((int) (entries.byteSize() / Integer.BYTES));
  }

  static boolean exist(Sections sections, String prefix) {
    return sections.has(entriesName(prefix, 0));
  }

  /** Returns the part of a key that tables keep. */
  static int hash(long key) {
    return (int) (key >>> Integer.SIZE);
  }

  /** Stores a table, given the {@link #hash} of each row's key. */
  static void write(int rows, IntUnaryOperator hashes, SectionWriter out, String prefix, int table)
      throws IOException {
    int rowBits = rowBits(rows);
    int[] starts = new int[cell(-1, rowBits) + 2];
    for (int row = 0; row < rows; row++) {
      starts[cell(hashes.applyAsInt(row), rowBits)]++;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    int[] entries = new int[rows];
    for (int row = rows - 1; row >= 0; row--) {
      int hash = hashes.applyAsInt(row);
      entries[--starts[cell(hash, rowBits)]] = (hash << rowBits) | row;
    }
    out.putInts(starts).endSection(startsName(prefix, table));
    out.putInts(entries).endSection(entriesName(prefix, table));
  }

  void forEachRow(long key, IntConsumer action) {
    int hash = hash(key);
    int cell = cell(hash, rowBits);
    for (int i = starts.getAtIndex(INT, cell), end = starts.getAtIndex(INT, cell + 1L);
        i < end;
        i++) {
      int row = entries.getAtIndex(INT, i) ^ (hash << rowBits);
      if (row >>> rowBits == 0) {
        action.accept(row);
      }
    }
  }

  /** At least three, so that there are two cells. */
  private static int rowBits(int rows) {
    return Math.max(3, Integer.SIZE - Integer.numberOfLeadingZeros(rows));
  }

  /** There is a cell for every two to four rows. */
  private static int cell(int hash, int rowBits) {
    return hash >>> (Integer.SIZE - (rowBits - 2));
  }

  private static String startsName(String prefix, int table) {
    return prefix + "lsh.starts." + table;
  }

  private static String entriesName(String prefix, int table) {
    return prefix + "lsh.entries." + table;
  }
}
