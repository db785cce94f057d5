package akin.engine.attribute;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.value.Values;
import java.lang.foreign.MemorySegment;

/**
 * The index of one attribute. A key's place among its distinct keys is its rank. The postings are
 * in the order of the ranks, so any range of values is one run of them, and its count is a
 * difference.
 *
 * <pre>
 * counts    of all keys, and of those that are not words (4 bytes each)
 * keys      their ends (8 each) and their bytes, ascending: ABSENT, the values, the words
 * starts    for each rank and one more, the items of the ranks below it (4 each)
 * postings  for each rank its ordinals, ascending (4 each); for ABSENT only if those are few
 * ranks     see Ranks
 * members   their ends (8 each) and for each word its Members
 * </pre>
 */
final class Column {
  private final int items;
  private final int firstWord;
  private final Values keys;
  private final MemorySegment starts;
  private final int unlisted;
  private final MemorySegment postings;
  private final Ranks ranks;
  private final Values members;

  Column(Slices in, int items) {
    this.items = items;
    int distinct = in.nextInt();
    this.firstWord = in.nextInt();
    this.keys = in.strings(distinct);
    this.starts = in.ints(distinct + 1);
    int absent = starts.getAtIndex(INT, 1);
    this.unlisted = listsAbsent(items, absent) ? 0 : absent;
    this.postings = in.ints(starts.getAtIndex(INT, distinct) - unlisted);
    this.ranks = Ranks.read(in, items, items - absent, firstWord);
    this.members = in.strings(distinct - firstWord);
  }

  /** Listing the items that lack the attribute at most doubles the postings. */
  static boolean listsAbsent(int items, int absent) {
    return absent <= items / 2;
  }

  boolean listsAbsent() {
    return unlisted == 0;
  }

  int items() {
    return items;
  }

  Ranks ranks() {
    return ranks;
  }

  /** Looks for a key from a rank on, with the result of {@link java.util.Arrays#binarySearch}. */
  int search(Key key, int from) {
    int low = from;
    int high = keys.rows();
    // The end of a range often lies next to its start.
    for (int probes = 0; low < high; probes++) {
      int middle = probes < 2 ? low : (low + high) >>> 1;
      int order = compare(middle, key.bytes());
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return -low - 1;
  }

  private int compare(int rank, byte[] key) {
    long offset = keys.offset(rank);
    int length = keys.length(rank);
    for (int i = 0; i < Math.min(length, key.length); i++) {
      int order = Byte.compareUnsigned(keys.data().get(BYTE, offset + i), key[i]);
      if (order != 0) {
        return order;
      }
    }
    return length - key.length;
  }

  /** Returns the number of postings in a range of ranks, listed or not. */
  int count(int from, int to) {
    return starts.getAtIndex(INT, to) - starts.getAtIndex(INT, from);
  }

  /** Copies the postings of a range of ranks, and returns their number. */
  int copyPostings(int from, int to, int[] ordinals, int at) {
    int count = count(from, to);
    MemorySegment.copy(postings, INT, postingsOffset(from), ordinals, at, count);
    return count;
  }

  Members members(int word) {
    long bytes = (long) Integer.BYTES * count(word, word + 1);
    return new Members(
        postings.asSlice(postingsOffset(word), bytes), members.slice(word - firstWord), items);
  }

  private long postingsOffset(int rank) {
    return (long) Integer.BYTES * (starts.getAtIndex(INT, rank) - unlisted);
  }
}
