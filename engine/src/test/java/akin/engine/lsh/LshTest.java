package akin.engine.lsh;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.Shortfall;
import akin.engine.distance.DistanceSpec;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Nearest;
import akin.engine.search.Neighbor;
import akin.engine.search.Tolerance;
import akin.engine.store.Feature;
import akin.engine.store.LocalQuery;
import akin.engine.store.Schema;
import akin.engine.store.SchemaPool;
import akin.engine.store.SearchPlan;
import akin.engine.store.Store;
import akin.engine.store.StoredItem;
import akin.engine.store.View;
import akin.engine.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** LSH meets its target on clustered data of any scale, from a small part of the rows. */
class LshTest {
  private static final int ROWS = 10_000;
  private static final int QUERIES = 60;

  private final SplittableRandom random = new SplittableRandom(3);
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"l2, 1, 0", "l2, 1e-30, 0", "l2, 1e30, 0", "l2, 1, 1e6", "cosine, 1, 0"})
  void meetsTheTargetRecallForAnyK(String distance, double scale, double origin) throws Exception {
    List<float[]> queries = points(QUERIES, scale, origin);
    try (Store store = store(distance, points(ROWS, scale, origin));
        View view = store.view(1)) {
      for (int k : new int[] {1, 10, 50}) {
        List<List<Neighbor>> truths = queries.stream().map(query -> scan(view, query, k)).toList();
        long fewerDistances = 0;
        for (double target : new double[] {0.5, 0.9, 0.99}) {
          double recall = 0;
          long distances = 0;
          for (int i = 0; i < QUERIES; i++) {
            LocalQuery query = lsh(queries.get(i), target);
            recall += recall(nearest(view, query, k), truths.get(i)) / QUERIES;
            distances += query.work().distances;
          }
          assertThat(recall).as("k = %d", k).isGreaterThan(target - 0.02);
          assertThat(distances).isGreaterThan(fewerDistances).isLessThan(QUERIES * ROWS / 4);
          fewerDistances = distances;
        }
      }
    }
  }

  @Test
  void findsKHitsThoughTheQuerysBucketsHoldNone() throws Exception {
    List<float[]> points = points(ROWS, 1, 0);
    try (Store store = store("l2", points)) {
      store.delete(1, IntStream.range(30, ROWS).mapToObj(i -> Id.of("" + i)).toList());
      try (View view = store.view(1)) {
        for (float[] vector : List.of(points.getLast(), points(1, 1, 1e30).getFirst())) {
          for (int k : new int[] {10, 31}) {
            LocalQuery query = lsh(vector, 0.01);
            new Shortfall(scan(view, vector, ROWS), k, nearest(view, query, k))
                .isBoundedBy(query.unseenBound());
          }
        }
      }
    }
  }

  @Test
  void aReopenedStoreKeepsTheIndexAndTheWishForIt() throws Exception {
    List<float[]> points = points(2000, 1, 0);
    store("l2", points).close();
    try (Store store = Store.open(folder, new SchemaPool());
        View view = store.view(1)) {
      LocalQuery query = lsh(points.getFirst(), 0.9);
      assertThat(nearest(view, query, 1)).containsExactly(new Neighbor(0, Id.of("0")));
      assertThat(query.unseenBound()).isZero();
      assertThat(view.schema().features().getFirst().hasLsh()).isTrue();
    }
  }

  private static double recall(List<Neighbor> hits, List<Neighbor> truth) {
    return (double) hits.stream().filter(truth::contains).count() / truth.size();
  }

  /** Returns points around 50 centres. */
  private List<float[]> points(int count, double scale, double origin) {
    return Stream.generate(
            () -> {
              SplittableRandom centre = new SplittableRandom(random.nextInt(50));
              float[] point = new float[32];
              for (int i = 0; i < point.length; i++) {
                point[i] =
                    (float) (origin + scale * (3 * centre.nextGaussian() + random.nextGaussian()));
              }
              return point;
            })
        .limit(count)
        .toList();
  }

  private Store store(String distance, List<float[]> points) throws Exception {
    Store store = Store.open(folder, new SchemaPool());
    store.define(
        1, Schema.of(new Feature("v", new DistanceSpec(distance, points.getFirst().length), true)));
    store.upsert(
        1,
        IntStream.range(0, points.size())
            .mapToObj(
                i -> new StoredItem(Id.of("" + i), new StoredItem.Part(0, Value.of(points.get(i)))))
            .toList());
    store.flush();
    return store;
  }

  private static LocalQuery lsh(float[] vector, double recall) {
    return new LocalQuery(0, vector, SearchPlan.LSH, new Tolerance(0, recall));
  }

  private static List<Neighbor> scan(View view, float[] vector, int k) {
    return nearest(view, new LocalQuery(0, vector, SearchPlan.SCAN), k);
  }

  private static List<Neighbor> nearest(View view, LocalQuery query, int k) {
    return Nearest.find(view.rank(query).open(null, Cutoff.NONE, k), k, Cutoff.NONE, () -> {});
  }
}
