package akin.engine.store;

import akin.engine.search.Account;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Nearest;
import akin.engine.search.Neighbor;
import akin.engine.search.NeighborBlock;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.search.Share;
import akin.engine.search.Tolerance;
import akin.engine.search.Work;
import com.google.common.primitives.Ints;
import java.util.List;

/** A search for the rows nearest to one of a column's own, the deleted ones too. */
final class TrialQuery implements Refiner {
  /** A row and its distance from the query. */
  record RowHit(int row, double distance) {}

  final Work work = new Work(Tolerance.EXACT);
  final List<RowHit> hits;
  private final RowMeter meter;

  /** Runs the search. */
  TrialQuery(Column column, int row, SearchPlan plan, int k) {
    QuerySpec spec = QuerySpec.of(0, column.values().value(row), plan, Tolerance.EXACT);
    Target target = new LocalQuery(spec).targets.getFirst().getFirst();
    meter = new RowMeter(column, target.probe(column), work);
    RankingCursor cursor =
        new ColumnSearch(column, target, this, new Account(work), k).open(spec, Share.ALL, null);
    hits =
        Nearest.find(cursor, k, Cutoff.NONE, () -> {}).stream()
            .map(hit -> new RowHit(Ints.fromByteArray(hit.id().utf8()), hit.distance()))
            .toList();
  }

  @Override
  public boolean isLive(int row) {
    return true;
  }

  @Override
  public void prefetch(int[] rows, int count) {
    meter.prefetch(rows, count);
  }

  @Override
  public double distance(int row, double limit) {
    return meter.distance(row, limit);
  }

  @Override
  public void emit(int row, double distance, Cutoff cutoff, NeighborBlock out) {
    if (cutoff.admits(distance)) {
      out.add(new Neighbor(distance, Id.wrap(Ints.toByteArray(row))));
    }
  }
}
