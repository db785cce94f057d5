package akin.bench;

import akin.engine.distance.DistanceSpec;
import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.engine.search.Tolerance;
import akin.engine.store.CollectionUnavailableException;
import akin.engine.store.Feature;
import akin.engine.store.LocalQuery;
import akin.engine.store.QuerySpec;
import akin.engine.store.Schema;
import akin.engine.store.SchemaPool;
import akin.engine.store.SearchPlan;
import akin.engine.store.Searcher;
import akin.engine.store.Store;
import akin.engine.store.StoredItem;
import akin.engine.store.View;
import akin.engine.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * All of the benchmark's calls to the engine. A search does all that an index node does for a
 * query, from pinning the shard to sorting the hits.
 */
final class Engine implements AutoCloseable {
  private static final long COLLECTION = 1;

  private final Store store;
  private final Searcher searcher = new Searcher(Runtime.getRuntime().availableProcessors());
  private final boolean lsh;

  /** Opens a store, to be searched with the index {@code exact} or {@code lsh}. */
  Engine(Path folder, String index) throws IOException {
    store = Store.open(folder, new SchemaPool());
    lsh = index.equals("lsh");
  }

  /** Writes the values as one segment. */
  void load(Iterable<Value> values, DistanceSpec distance)
      throws IOException, CollectionUnavailableException {
    store.define(COLLECTION, Schema.of(new Feature("value", distance, lsh)));
    long row = 0;
    for (Value value : values) {
      Id id = Id.of(Long.toString(row++));
      store.upsert(COLLECTION, List.of(new StoredItem(id, new StoredItem.Part(0, value))));
    }
    store.flush();
  }

  List<List<Neighbor>> search(List<Value> values, int k, Tolerance tolerance)
      throws CollectionUnavailableException {
    try (View view = store.view(COLLECTION)) {
      List<Searcher.Request> requests = new ArrayList<>();
      for (Value value : values) {
        view.schema().check(0, value);
        QuerySpec spec = QuerySpec.of(0, value, lsh ? SearchPlan.LSH : null, tolerance);
        requests.add(new Searcher.Request(new LocalQuery(spec), k));
      }
      return searcher.search(List.of(view), requests, () -> () -> {});
    }
  }

  @Override
  public void close() {
    store.close();
  }
}
