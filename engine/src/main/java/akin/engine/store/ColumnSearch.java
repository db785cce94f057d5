package akin.engine.store;

import static java.util.Objects.requireNonNull;

import akin.engine.distance.Distance;
import akin.engine.distance.Embeddable;
import akin.engine.filter.FilterIndex;
import akin.engine.filter.Shortcuts;
import akin.engine.search.Account;
import akin.engine.search.BoundCursor;
import akin.engine.search.MergeCursor;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.search.RefiningCursor;
import akin.engine.search.ScanCursor;
import akin.engine.search.Share;
import akin.engine.search.Work;
import akin.engine.sketch.Sketch;
import akin.engine.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens the cursor of one example over one column, by the plan that suits them. */
final class ColumnSearch {
  private final Column column;
  private final Target target;
  private final Indexes indexes;
  private final Refiner refiner;
  private final Account account;
  private final int wanted;

  ColumnSearch(Column column, Target target, Refiner refiner, Account account, int wanted) {
    this.column = column;
    this.target = target;
    this.indexes = target.indexes(column);
    this.refiner = refiner;
    this.account = account;
    this.wanted = wanted;
    account.addRows(column.values().rows());
  }

  /**
   * Opens the cursor.
   *
   * @param listed the only rows that can be live, or null for all
   */
  RankingCursor open(QuerySpec spec, Share share, int @Nullable [] listed) {
    SearchPlan plan =
        spec.plan() != null && suits(spec.plan(), listed) ? spec.plan() : ownPlan(listed);
    // The parts of a query would not agree on where a growing index ends, or who yields an item.
    boolean divisible =
        !column.hasParts()
            && (plan == SearchPlan.SCAN
                || (plan == SearchPlan.FILTER && indexes.filter() instanceof StoredFilter));
    if (!divisible && !share.isFirst()) {
      return MergeCursor.of(List.of());
    }
    Share own = divisible ? share : Share.ALL;
    return switch (plan) {
      case SCAN -> listed == null ? scan(0, own) : scan(listed);
      case TREE -> {
        describe("VP-tree", "shells");
        yield requireNonNull(indexes.tree()).get().open(target.value, refiner, account.work);
      }
      case LSH -> {
        describe("LSH", "buckets");
        yield requireNonNull(indexes.lsh()).open(target.value.floats(), refiner, account.work);
      }
      case FILTER ->
          indexes.filter() != null
              ? codesAndScan(indexes.filter(), spec.isPlain(), own, listed)
              : bounded(listed);
    };
  }

  /** LSH would probe bucket after bucket in search of a filter's few matches. */
  private boolean suits(SearchPlan plan, int @Nullable [] listed) {
    return indexes.support(plan) && (plan != SearchPlan.LSH || listed == null);
  }

  private SearchPlan ownPlan(int @Nullable [] listed) {
    if (!target.distance(column).equals(column.distance())) {
      return SearchPlan.FILTER;
    }
    SearchPlan plan = column.choice().plan();
    if (listed != null && isQuickerThanTheIndex(listed)) {
      return target.probe(column).bounds().isEmpty() ? SearchPlan.SCAN : SearchPlan.FILTER;
    }
    return indexes.support(plan) ? plan : SearchPlan.SCAN;
  }

  private boolean isQuickerThanTheIndex(int[] listed) {
    return listed.length * Planner.rowCost(column) < column.choice().nanos();
  }

  private void describe(String plan, String lastStage) {
    account.setPlan(plan);
    account.addLastStage(lastStage);
  }

  private RankingCursor scan(int start, Share share) {
    account.setPlan("scan");
    Values values = column.values();
    Distance distance = target.distance(column);
    // A query that waits for the others of its batch would hold its sketches' bounds meanwhile.
    int progress = distance instanceof Embeddable ? values.width() : 0;
    return new ScanCursor(refiner, start, values.rows(), share, progress, distance.least());
  }

  private RankingCursor scan(int[] listed) {
    account.setPlan("scan of the filter's matches");
    account.work.rejected += column.values().rows() - listed.length;
    return new ScanCursor(refiner, listed, target.distance(column).least());
  }

  /** Rows that came after those of the index are scanned. */
  private RankingCursor codesAndScan(
      ColumnFilter filter, boolean plain, Share share, int @Nullable [] listed) {
    FilterIndex index = filter.over(column.values());
    if (index == null || index.rows() == 0) {
      return scan(0, share);
    }
    Work work = account.work;
    double recall = work.tolerance.recall();
    // The calibration knows nothing of filters, groups or parts.
    Shortcuts shortcuts =
        recall < 1 && plain && !column.hasParts()
            ? filter.shortcuts(column, wanted, recall)
            : Shortcuts.NONE;
    BoundCursor bounds =
        index.open(
            target.filterQuery(),
            wanted,
            share,
            shortcuts,
            filter instanceof StoredFilter ? listed : null,
            work);
    RankingCursor cursor = new RefiningCursor(bounds, refiner, work, Refinement.LARGEST_BLOCK);
    int rest = column.values().rows() - index.rows();
    if (rest > 0) {
      cursor = MergeCursor.of(List.of(cursor, scan(index.rows(), share)));
    }
    account.addStage("boxes and 4-bit codes", () -> work.siftedRows + rest);
    describe("filter", "8-bit codes");
    return cursor;
  }

  private RankingCursor bounded(int @Nullable [] listed) {
    Distance distance = target.distance(column);
    Sketch sketch = distance.sketch();
    Sketches sketches = indexes.sketches();
    Refinement refinement =
        new Refinement(column.values(), distance, target.probe(column), refiner, account.work);
    account.setPlan("filter");
    if (sketch != null && sketches != null && (listed == null || !isQuickerThanTheIndex(listed))) {
      refinement.describe(account, sketch.name());
      return refinement.behind(sketches.bounds(sketch, target.value), wanted);
    }
    if (target.probe(column).bounds().isEmpty()) {
      return listed == null ? scan(0, Share.ALL) : scan(listed);
    }
    refinement.describe(account, null);
    return refinement.alone(listed, wanted);
  }
}
