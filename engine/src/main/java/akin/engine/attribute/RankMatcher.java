package akin.engine.attribute;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Matches the items whose values have their ranks in some ranges. */
final class RankMatcher implements Matcher {
  /** Several ranges within so many ranks get a table, which takes under a microsecond to fill. */
  private static final int TABLE_RANKS = 1 << 16;

  private final Column column;
  private final Ranks ranks;

  /** Each range's first rank, and the first rank after it. */
  private final int[] cuts;

  private final int count;
  private final int first;
  private final int span;
  private final long @Nullable [] table;

  private RankMatcher(Column column, int[] cuts, int count) {
    this.column = column;
    this.ranks = column.ranks();
    this.cuts = cuts;
    this.count = count;
    this.first = cuts[0];
    this.span = cuts[cuts.length - 1] - first;
    this.table = cuts.length > 2 && span <= TABLE_RANKS ? table(cuts, span) : null;
  }

  static Matcher of(Column column, ValueSet values) {
    int[] cuts = new int[values.cuts().length];
    int length = 0;
    int rank = 0;
    for (Key cut : values.cuts()) {
      int found = column.search(cut, rank);
      rank = found >= 0 ? found : -found - 1;
      // Two cuts at one rank are an empty range, or an empty gap.
      if (length > 0 && cuts[length - 1] == rank) {
        length--;
      } else {
        cuts[length++] = rank;
      }
    }
    int count = 0;
    for (int i = 0; i < length; i += 2) {
      count += column.count(cuts[i], cuts[i + 1]);
    }
    return count == 0 || count == column.items()
        ? new ConstantMatcher(count > 0, column.items())
        : new RankMatcher(column, Arrays.copyOf(cuts, length), count);
  }

  /** Returns a bit for each rank from the first cut on. */
  private static long[] table(int[] cuts, int span) {
    BitSet bits = new BitSet(span);
    for (int i = 0; i < cuts.length; i += 2) {
      bits.set(cuts[i] - cuts[0], cuts[i + 1] - cuts[0]);
    }
    return bits.toLongArray();
  }

  @Override
  public boolean test(int ordinal) {
    return bit(ranks.get(ordinal)) != 0;
  }

  @Override
  public int keep(int[] ordinals, int length) {
    for (int i = 0; i < length; i++) {
      ordinals[i] |= bit(ranks.get(ordinals[i])) - 1;
    }
    return Matcher.compact(ordinals, length);
  }

  /** Returns 1 for a match. It avoids branches on the rank, which cannot be predicted. */
  private int bit(int rank) {
    int offset = (rank - first) & Integer.MAX_VALUE;
    int inside = (offset - span) >>> 31;
    if (cuts.length == 2) {
      return inside;
    }
    if (table != null) {
      return (int) (table[(offset & -inside) >>> 6] >>> offset) & inside;
    }
    int found = Arrays.binarySearch(cuts, rank);
    return (found >= 0 ? found + 1 : -found - 1) & 1;
  }

  @Override
  public int most() {
    return count;
  }

  @Override
  public boolean isIndexed() {
    return true;
  }

  @Override
  public int[] candidates() {
    if (first == 0 && !column.listsAbsent()) {
      return among(Matcher.every(column.items()));
    }
    int[] ordinals = new int[count];
    for (int i = 0, at = 0; i < cuts.length; i += 2) {
      at += column.copyPostings(cuts[i], cuts[i + 1], ordinals, at);
    }
    return ordinals;
  }
}
