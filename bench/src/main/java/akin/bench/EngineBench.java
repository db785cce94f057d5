package akin.bench;

import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.engine.search.Rounds;
import akin.engine.store.CollectionUnavailableException;
import akin.engine.store.Feature;
import akin.engine.store.Schema;
import akin.engine.store.SchemaPool;
import akin.engine.store.Store;
import akin.engine.store.StoredItem;
import akin.engine.store.VectorQuery;
import akin.engine.store.View;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Times the engine alone. Arguments: the workload's folder, queries in a pass, a scratch folder.
 */
public final class EngineBench {
  private static final long COLLECTION = 1;

  private EngineBench() {}

  public static void main(String[] arguments) throws Exception {
    Workload workload = new Workload(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
    try (Store store = Store.open(Path.of(arguments[2]), new SchemaPool())) {
      long start = System.nanoTime();
      store.define(COLLECTION, Schema.of(new Feature("vector", workload.base.columns(), "l2")));
      for (long row = 0; row < workload.base.rows(); row++) {
        store.upsert(
            COLLECTION,
            List.of(
                new StoredItem(
                    Id.of(Long.toString(row)), Map.of(0, workload.base.row(row)), new byte[0])));
      }
      store.flush();
      double buildSeconds = (System.nanoTime() - start) / 1e9;
      Workload.Result result =
          workload.time(
              queries -> {
                List<List<Neighbor>> answers = new ArrayList<>();
                for (float[] query : queries) {
                  answers.add(search(store, query));
                }
                return answers;
              });
      Workload.report(Map.of("build_seconds", buildSeconds, "single", result));
    }
  }

  /** Does all that an index node does for a query, from pinning the shard to sorting the hits. */
  private static List<Neighbor> search(Store store, float[] vector)
      throws CollectionUnavailableException {
    try (View view = store.view(COLLECTION)) {
      view.schema().check(0, vector);
      return new Rounds(
              view.rank(new VectorQuery(0, vector, null)),
              null,
              Cutoff.NONE,
              Workload.K,
              Workload.K)
          .next(() -> {});
    }
  }
}
