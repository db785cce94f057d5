package akin.engine.store;

import static akin.engine.kernel.Layouts.INT;
import static java.util.Objects.requireNonNull;

import akin.engine.distance.Distance;
import akin.engine.distance.Vectors;
import akin.engine.filter.FilterIndex;
import akin.engine.lsh.LshIndex;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.search.RefiningCursor;
import akin.engine.search.ScanCursor;
import akin.engine.tree.VpTree;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * One feature of the items of a segment or buffer. An item that lacks the feature has no row.
 *
 * @param owners for each row, the ordinal of its item, ascending
 * @param plan the plan to use unless a query names one
 */
record Column(
    Distance distance,
    Vectors vectors,
    MemorySegment owners,
    @Nullable VpTree tree,
    @Nullable FilterIndex filter,
    @Nullable LshIndex lsh,
    SearchPlan plan) {
  /** Rows that are refined together, so that their cache misses overlap. */
  private static final int REFINE_BLOCK = 8;

  int owner(int row) {
    return owners.getAtIndex(INT, row);
  }

  /** Returns the row of an item, or -1 if it has none. */
  int rowOf(int ordinal) {
    int high = Math.min(ordinal, vectors.rows() - 1);
    // Where no item lacks the feature, the first guess is right.
    for (int low = 0, row = high; low <= high; row = (low + high) >>> 1) {
      if (owner(row) == ordinal) {
        return row;
      } else if (owner(row) < ordinal) {
        low = row + 1;
      } else {
        high = row - 1;
      }
    }
    return -1;
  }

  /** Tells whether the column has the index that a plan needs. */
  boolean supports(SearchPlan wanted) {
    return switch (wanted) {
      case SCAN -> true;
      case LSH -> lsh != null;
      case TREE -> tree != null;
      case FILTER -> filter != null;
    };
  }

  RankingCursor open(VectorQuery query, Refiner refiner) {
    return switch (query.plan != null && supports(query.plan) ? query.plan : plan) {
      case SCAN -> new ScanCursor(refiner, vectors.rows());
      case LSH -> requireNonNull(lsh).open(query.vector, refiner, query.work());
      case TREE -> requireNonNull(tree).open(query.vector, refiner, query.work());
      case FILTER ->
          new RefiningCursor(
              requireNonNull(filter).open(query.filterQuery, query.work()),
              refiner,
              query.work(),
              REFINE_BLOCK);
    };
  }
}
