package akin.engine.attribute;

import java.util.Arrays;

/**
 * A condition whose constants have been looked up in one index. As with Lucene's two-phase
 * iterators, the index names candidates, and whatever it cannot answer is asked of those alone.
 */
interface Matcher {
  boolean test(int ordinal);

  /** Returns an upper bound on the candidates. */
  int most();

  /** Tells whether the index answers alone, so that tests are cheap and all candidates match. */
  boolean isIndexed();

  /** Returns a new array of distinct ordinals, in any order, that has all the matches. */
  int[] candidates();

  /** Moves the matches among the first so many ordinals to the front, and returns their number. */
  default int keep(int[] ordinals, int count) {
    for (int i = 0; i < count; i++) {
      ordinals[i] |= test(ordinals[i]) ? 0 : -1;
    }
    return compact(ordinals, count);
  }

  /** Drops the negative ones. In a pass of its own, it lets the tests' cache misses overlap. */
  static int compact(int[] ordinals, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int ordinal = ordinals[i];
      ordinals[kept] = ordinal;
      kept += ~ordinal >>> 31;
    }
    return kept;
  }

  /** Returns the ordinals below a size. */
  static int[] every(int size) {
    int[] ordinals = new int[size];
    for (int i = 0; i < size; i++) {
      ordinals[i] = i;
    }
    return ordinals;
  }

  static int[] first(int[] ordinals, int count) {
    return count == ordinals.length ? ordinals : Arrays.copyOf(ordinals, count);
  }

  /** Returns the matches among some ordinals, whose array it uses up. */
  default int[] among(int[] ordinals) {
    return first(ordinals, keep(ordinals, ordinals.length));
  }
}
