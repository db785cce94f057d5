package akin.engine.search;

/**
 * Yields items with their true distances, each once, and bounds those still to come. A write
 * buffer, a segment, a node and the cluster are each one of these. For one thread at a time.
 *
 * <p>A cursor owns nothing. What it reads is pinned by its {@link Ranking}, which outlives it.
 */
public interface RankingCursor {
  /** Nothing still to come is nearer than this. Never falls; infinite once finished. */
  double lowerBound();

  /**
   * Does a bounded amount of work. Yields exact distances in no order, and may drop what lies
   * beyond the cutoff, which must not rise from call to call.
   */
  void advance(Cutoff cutoff, NeighborBlock out);

  /**
   * Returns how many bytes a sweep through memory has passed, or 0 while the cursor reads out of
   * order. Cursors over the same items read the same memory at the same progress. It is a hint for
   * taking turns, and no answer depends on it.
   */
  default long progress() {
    return 0;
  }
}
