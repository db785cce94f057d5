package akin.engine;

import akin.engine.search.Id;
import akin.engine.search.MergeCursor;
import akin.engine.search.Ranking;
import akin.engine.store.MergePolicy;
import akin.engine.store.SchemaPool;
import akin.engine.store.SearchPlan;
import akin.engine.store.Store;
import akin.engine.store.VectorQuery;
import akin.engine.store.View;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;

/** The contract on write buffers, scans, trees, filters, and merges of them over shards. */
@Tag("simd")
public class LocalCursorTest extends CursorContract {
  private static final long COLLECTION = 1;

  /** Set {@code akin.seeds} for a longer run. */
  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("akin.seeds", 24));
  }

  /** Returns a view of each of the corpus's shards. */
  public static List<View> shards(Corpus corpus, Path folder) throws Exception {
    SchemaPool schemas = new SchemaPool();
    List<View> views = new ArrayList<>();
    for (int shard = 0; shard < corpus.shards; shard++) {
      try (Store store = Store.open(folder.resolve("shard" + shard), schemas)) {
        fill(store, corpus, shard);
        views.add(store.view(COLLECTION));
      }
    }
    return views;
  }

  @Override
  protected Subject load(Corpus corpus, Path folder) throws Exception {
    List<View> views = shards(corpus, folder);
    return new Subject() {
      @Override
      public void withRanking(
          int feature, float[] vector, SearchPlan plan, Consumer<Ranking> user) {
        VectorQuery query = new VectorQuery(feature, vector, plan);
        user.accept(
            MergeCursor.union(
                views.stream().map(view -> CheckedCursor.checked(view.rank(query))).toList()));
      }

      @Override
      public void close() {
        views.forEach(View::close);
      }
    };
  }

  private static void fill(Store store, Corpus corpus, int shard) throws Exception {
    Predicate<Id> mine = id -> Math.floorMod(id.hashCode(), corpus.shards) == shard;
    store.define(COLLECTION, corpus.newSchema());
    for (Corpus.Change change : corpus.changes) {
      store.upsert(
          COLLECTION, change.upserts().stream().filter(item -> mine.test(item.id())).toList());
      if (corpus.random.nextInt(4) > 0) {
        store.flush();
      }
      store.delete(COLLECTION, change.deletes().stream().filter(mine).toList());
      if (corpus.random.nextInt(4) == 0) {
        store.merge(MergePolicy.IDLE, 0);
      }
    }
  }
}
