package akin.engine.store;

import akin.engine.search.Account;
import akin.engine.search.Neighbor;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Opens one query's cursor over one layer. */
final class LayerSearch {
  private LayerSearch() {}

  static RankingCursor open(
      Layer layer, LocalQuery query, Account account, @Nullable Neighbor after, int wanted) {
    QuerySpec spec = query.spec;
    Admission admission = new Admission(layer, spec, after, account.work);
    if (spec.isSum()) {
      return new SumSearch(layer.source(), query, admission, account).open(spec.plan(), wanted);
    }
    Column column = layer.source().column(spec.terms().getFirst().feature());
    Target target = query.targets.getFirst().getFirst();
    if (spec.subsequence()) {
      return new SubsequenceCursor(column, target, admission, account, wanted);
    }
    Refiner refiner =
        new ColumnRefiner(new RowMeter(column, target.probe(column), account.work), admission);
    int[] items = admission.few();
    int[] rows =
        items == null || column.isOneToOne(admission.size())
            ? items
            : Arrays.stream(items).flatMap(column::rowsOf).toArray();
    return new ColumnSearch(column, target, refiner, account, wanted).open(spec, query.share, rows);
  }
}
