package akin.engine.filter;

import akin.engine.search.MinHeap;
import akin.engine.search.Work;
import java.util.Arrays;

/**
 * The rows that a stage could not rule out, on their way to a dearer one. Those that look like
 * neighbours go first, nearest first, to lower the cutoff. The others wait until it has settled,
 * which rules out most of them.
 */
final class Shortlist {
  /** Bounds a query's memory where very many rows tie. A longer list does not wait. */
  private static final int LONG = 1 << 13;

  /** Positions, under their estimates. */
  private final MinHeap promising = new MinHeap();

  /**
   * For each position: the estimate, the square and the error. A row that has left has no estimate.
   */
  private float[] measures = new float[3 * 128];

  private int[] rows = new int[128];
  private int size;
  private boolean draining;

  /**
   * Adds a row.
   *
   * @param estimate a guess at its squared distance
   * @param squared the argument of {@link CodedQuery#gap}, and so is {@code error}
   * @param promise the largest estimate that looks like a neighbour's
   */
  void add(int row, float estimate, float squared, float error, double promise) {
    if (size == rows.length) {
      rows = Arrays.copyOf(rows, 2 * size);
      measures = Arrays.copyOf(measures, 6 * size);
    }
    if (estimate <= promise) {
      promising.add(estimate, size);
    }
    measures[3 * size] = estimate;
    measures[3 * size + 1] = squared;
    measures[3 * size + 2] = error;
    rows[size++] = row;
  }

  boolean isEmpty() {
    return size == 0;
  }

  boolean hasPromising(double promise) {
    return !draining && promising.lowestKey() <= promise && !promising.isEmpty();
  }

  /** Tells whether the rest must go now. */
  boolean isOverdue() {
    return draining || size > LONG;
  }

  /** Lists the positions of up to {@code limit} promising rows, and returns their number. */
  int takePromising(double promise, int limit, int[] positions) {
    int count = 0;
    while (count < limit && hasPromising(promise)) {
      positions[count] = promising.removeLowest();
      measures[3 * positions[count++]] = Float.NaN;
    }
    return count;
  }

  /**
   * Lists the positions of rows that are still within a query's reach, and returns their number.
   * Once this has begun, nothing may be added until the list is empty.
   *
   * @param likely rows with a larger estimate are skipped
   */
  int takeRest(CodedQuery query, double likely, Work work, int[] positions) {
    promising.clear();
    int count = 0;
    double leastSkipped = Double.POSITIVE_INFINITY;
    while (size > 0 && count < positions.length) {
      int at = 3 * --size;
      boolean reached = query.reaches(measures[at + 1], measures[at + 2]);
      positions[count] = size;
      count += reached && measures[at] <= likely ? 1 : 0;
      if (measures[at] > likely && reached) {
        leastSkipped = Math.min(leastSkipped, gap(size, query));
      }
    }
    if (leastSkipped < Double.POSITIVE_INFINITY) {
      work.skip(query.bound(leastSkipped));
    }
    draining = size > 0;
    return count;
  }

  /** A position that was taken holds until the next {@link #add}. */
  int row(int position) {
    return rows[position];
  }

  double gap(int position, CodedQuery query) {
    return query.gap(measures[3 * position + 1], measures[3 * position + 2]);
  }
}
