package akin.engine.sketch;

import akin.engine.search.BoundCursor;
import akin.engine.search.Work;

/**
 * One query's lower bounds for the rows of one column. None exceeds the computed true distance, so
 * each allows for the rounding of both. For one thread at a time.
 */
public interface RowBounds {
  /**
   * Stores a bound for every row, and adds the bytes that it read to {@link Work#siftedBytes}. The
   * array has room for the rows rounded up to a multiple of 64.
   */
  void fill(float[] bounds, Work work);

  /**
   * Opens a cursor over the rows. An index that need not bound every row has its own.
   *
   * @param wanted how many neighbours the caller is after
   */
  default BoundCursor open(int rows, int wanted, Work work) {
    return new LowestFirst(rows, wanted, bounds -> fill(bounds, work));
  }
}
