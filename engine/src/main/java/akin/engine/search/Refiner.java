package akin.engine.search;

/** What a cursor needs of the rows under it, for one query. */
public interface Refiner {
  /** Tells whether a row's item takes part in the query. Costs far less than a distance. */
  boolean isLive(int row);

  /** Returns the rough cost of one distance in nanoseconds, if it may be high. */
  default double cost() {
    return 1;
  }

  /** Says that the distances of the first {@code count} rows are about to be asked for. */
  default void prefetch(int[] rows, int count) {}

  /** Computes a true distance, or may give up with any value above a limit that it exceeds. */
  double distance(int row, double limit);

  /**
   * Yields the item of a live row, unless it ranks before the cursor's start or past the cutoff.
   */
  void emit(int row, double distance, Cutoff cutoff, NeighborBlock out);

  /** Measures a live row, and yields its item if that is wanted. */
  default void refine(int row, Cutoff cutoff, NeighborBlock out) {
    emit(row, distance(row, cutoff.distance()), cutoff, out);
  }
}
