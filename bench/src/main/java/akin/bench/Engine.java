package akin.bench;

import akin.cli.files.NpyFile;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.engine.search.Rounds;
import akin.engine.search.Tolerance;
import akin.engine.store.CollectionUnavailableException;
import akin.engine.store.Feature;
import akin.engine.store.Schema;
import akin.engine.store.SchemaPool;
import akin.engine.store.Store;
import akin.engine.store.StoredItem;
import akin.engine.store.VectorQuery;
import akin.engine.store.View;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * All of the benchmark's calls to the engine. A search does all that an index node does for a
 * query, from pinning the shard to sorting the hits.
 */
final class Engine implements AutoCloseable {
  private static final long COLLECTION = 1;

  private final Store store;

  Engine(Path folder) throws IOException {
    store = Store.open(folder, new SchemaPool());
  }

  /** Writes the vectors as one segment, with the index {@code exact} or {@code lsh}. */
  void load(NpyFile base, String distance, String index)
      throws IOException, CollectionUnavailableException {
    if (!index.equals("exact")) {
      throw new UnsupportedOperationException("the engine has no index " + index);
    }
    store.define(COLLECTION, Schema.of(new Feature("vector", base.columns(), distance)));
    for (long row = 0; row < base.rows(); row++) {
      Id id = Id.of(Long.toString(row));
      store.upsert(COLLECTION, List.of(new StoredItem(id, Map.of(0, base.row(row)), new byte[0])));
    }
    store.flush();
  }

  List<Neighbor> search(float[] vector, int k, Tolerance tolerance)
      throws CollectionUnavailableException {
    try (View view = store.view(COLLECTION)) {
      view.schema().check(0, vector);
      return new Rounds(
              view.rank(new VectorQuery(0, vector, null, tolerance)), null, Cutoff.NONE, k, k)
          .next(() -> {});
    }
  }

  List<List<Neighbor>> batch(List<float[]> vectors, int k) throws CollectionUnavailableException {
    List<List<Neighbor>> answers = new ArrayList<>();
    for (float[] vector : vectors) {
      answers.add(search(vector, k, Tolerance.EXACT));
    }
    return answers;
  }

  @Override
  public void close() {
    store.close();
  }
}
