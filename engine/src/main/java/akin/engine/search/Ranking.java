package akin.engine.search;

import org.jspecify.annotations.Nullable;

/** The order of a fixed set of items for one query. It can be read many times, from any key. */
public interface Ranking {
  /**
   * Opens a cursor.
   *
   * @param after the cursor yields only what ranks after this key; null to start at the nearest
   * @param cutoff the cutoff that the first step will be given
   * @param wanted how many neighbours the caller is after; a hint for sizing transfers, not a limit
   */
  RankingCursor open(@Nullable Neighbor after, Cutoff cutoff, int wanted);
}
