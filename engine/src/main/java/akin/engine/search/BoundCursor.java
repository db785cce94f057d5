package akin.engine.search;

/**
 * A filter: yields rows with lower bounds, which only {@link RefiningCursor} makes distances of.
 */
public interface BoundCursor {
  /** No row still to come is nearer than this. Never falls; infinite once finished. */
  double lowerBound();

  /**
   * Does a bounded amount of work. Adds rows under their bounds; may drop those past the cutoff.
   */
  void advance(double cutoff, MinHeap candidates);

  /** See {@link RankingCursor#progress}. */
  default long progress() {
    return 0;
  }
}
