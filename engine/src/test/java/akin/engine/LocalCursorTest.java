package akin.engine;

import akin.engine.search.Id;
import akin.engine.search.MergeCursor;
import akin.engine.search.Ranking;
import akin.engine.store.LocalQuery;
import akin.engine.store.MergePolicy;
import akin.engine.store.Schema;
import akin.engine.store.SchemaPool;
import akin.engine.store.SearchPlan;
import akin.engine.store.Store;
import akin.engine.store.View;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
    return shards(corpus.shards, corpus::newSchema, corpus.changes, corpus.random, folder);
  }

  /** Applies changes to so many shards, with flushes and merges at random. */
  static List<View> shards(
      int count,
      Supplier<Schema> schema,
      List<Corpus.Change> changes,
      SplittableRandom random,
      Path folder)
      throws Exception {
    SchemaPool schemas = new SchemaPool();
    List<View> views = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int shard = i;
      try (Store store = Store.open(folder.resolve("shard" + shard), schemas)) {
        store.define(COLLECTION, schema.get());
        fill(store, changes, id -> Math.floorMod(id.hashCode(), count) == shard, random);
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
        LocalQuery query = new LocalQuery(feature, vector, plan);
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

  private static void fill(
      Store store, List<Corpus.Change> changes, Predicate<Id> mine, SplittableRandom random)
      throws Exception {
    for (Corpus.Change change : changes) {
      store.upsert(
          COLLECTION, change.upserts().stream().filter(item -> mine.test(item.id())).toList());
      if (random.nextInt(4) > 0) {
        store.flush();
      }
      store.delete(COLLECTION, change.deletes().stream().filter(mine).toList());
      if (random.nextInt(4) == 0) {
        store.merge(MergePolicy.IDLE, 0);
      }
    }
  }
}
