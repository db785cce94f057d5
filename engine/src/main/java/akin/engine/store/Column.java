package akin.engine.store;

import static akin.engine.kernel.Layouts.INT;
import static java.util.Objects.requireNonNull;

import akin.engine.distance.Distance;
import akin.engine.value.Values;
import akin.engine.filter.FilterIndex;
import akin.engine.filter.Shortcuts;
import akin.engine.lsh.LshIndex;
import akin.engine.search.BoundCursor;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.MergeCursor;
import akin.engine.search.Nearest;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.search.RefiningCursor;
import akin.engine.search.ScanCursor;
import akin.engine.search.Share;
import akin.engine.search.Work;
import akin.engine.tree.VpTree;
import com.google.common.primitives.Ints;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * One feature of the items of a segment or buffer. An item that lacks the feature has no row.
 *
 * @param owners for each row, the ordinal of its item, ascending
 * @param choice the plan to use unless a query names one
 */
record Column(
    Distance distance,
    Values vectors,
    MemorySegment owners,
    @Nullable Supplier<VpTree> tree,
    @Nullable ColumnFilter filter,
    @Nullable LshIndex lsh,
    Planner.Choice choice) {
  /** Rows that are refined together, so that their cache misses overlap. */
  private static final int REFINE_BLOCK = 10;

  /** A row and its distance from a query. */
  record RowHit(int row, double distance) {}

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

  RankingCursor open(VectorQuery query, Refiner refiner, int wanted) {
    SearchPlan asked = query.plan != null && supports(query.plan) ? query.plan : choice.plan();
    SearchPlan plan = supports(asked) ? asked : SearchPlan.SCAN;
    // The parts of a query would not agree on where a growing index ends.
    boolean divisible =
        plan == SearchPlan.SCAN || (plan == SearchPlan.FILTER && filter instanceof StoredFilter);
    if (!divisible && !query.share.isFirst()) {
      return MergeCursor.of(List.of());
    }
    Share share = divisible ? query.share : Share.ALL;
    return switch (plan) {
      case SCAN -> scan(refiner, 0, share);
      case TREE -> requireNonNull(tree).get().open(query.vector, refiner, query.work());
      case LSH -> requireNonNull(lsh).open(query.vector, refiner, query.work());
      case FILTER -> filterAndScan(query, refiner, wanted, share);
    };
  }

  private RankingCursor scan(Refiner refiner, int start, Share share) {
    int rowBytes = Float.BYTES * vectors.dimension();
    return new ScanCursor(refiner, start, vectors.rows(), share, rowBytes, distance.least());
  }

  /** Rows that came after those of the index are scanned. */
  private RankingCursor filterAndScan(VectorQuery query, Refiner refiner, int wanted, Share share) {
    FilterIndex index = requireNonNull(filter).over(vectors);
    if (index == null || index.rows() == 0) {
      return scan(refiner, 0, share);
    }
    Work work = query.work();
    double recall = work.tolerance.recall();
    Shortcuts shortcuts = recall < 1 ? filter.shortcuts(this, wanted, recall) : Shortcuts.NONE;
    BoundCursor bounds = index.open(query.filterQuery(), wanted, share, shortcuts, work);
    RankingCursor indexed = new RefiningCursor(bounds, refiner, work, REFINE_BLOCK);
    return index.rows() == vectors.rows()
        ? indexed
        : MergeCursor.of(List.of(indexed, scan(refiner, index.rows(), share)));
  }

  /** Runs a trial query over all rows, the deleted ones too. */
  List<RowHit> nearestRows(VectorQuery query, int k) {
    Refiner refiner =
        new ColumnRefiner(
            this, query, new RoaringBitmap(), ordinal -> Id.wrap(Ints.toByteArray(ordinal)), null);
    return Nearest.find(open(query, refiner, k), k, Cutoff.NONE, () -> {}).stream()
        .map(hit -> new RowHit(rowOf(Ints.fromByteArray(hit.id().utf8())), hit.distance()))
        .toList();
  }
}
