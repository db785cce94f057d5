package akin.engine.lsh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.engine.attribute.Attributes;
import akin.engine.attribute.Condition;
import akin.engine.distance.DistanceSpec;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Nearest;
import akin.engine.search.Neighbor;
import akin.engine.search.Tolerance;
import akin.engine.store.Feature;
import akin.engine.store.LocalQuery;
import akin.engine.store.QuerySpec;
import akin.engine.store.Schema;
import akin.engine.store.SchemaPool;
import akin.engine.store.SearchPlan;
import akin.engine.store.Store;
import akin.engine.store.StoredItem;
import akin.engine.store.View;
import akin.engine.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** LSH over items of many parts, with and without a filter, against brute force. */
class LshPartsTest {
  private static final int ITEMS = 100;
  private static final int PARTS = 200;
  private static final int QUERIES = 40;
  private static final int K = 3;

  private final SplittableRandom random = new SplittableRandom(5);
  private final List<List<float[]>> items =
      Stream.generate(() -> points(PARTS)).limit(ITEMS).toList();
  @TempDir Path folder;
  private Store store;
  private View view;

  /** Item i has the keyword "n" for each n that divides i. */
  @BeforeEach
  void load() throws Exception {
    store = Store.open(folder, new SchemaPool());
    store.define(1, Schema.of(new Feature("v", new DistanceSpec("l2", 6), true)));
    List<StoredItem> stored = new ArrayList<>();
    for (int i = 0; i < ITEMS; i++) {
      int item = i;
      List<String> divisors =
          IntStream.range(1, ITEMS).filter(n -> item % n == 0).mapToObj(n -> "" + n).toList();
      stored.add(
          new StoredItem(
              Id.of("" + i),
              items.get(i).stream().map(part -> new StoredItem.Part(0, Value.of(part))).toList(),
              Attributes.of(Map.of("divisors", divisors)),
              new byte[0]));
    }
    store.upsert(1, stored);
    store.flush();
    view = store.view(1);
  }

  @AfterEach
  void close() throws Exception {
    view.close();
    store.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void meetsTheRecallWithoutMeasuringManyItemsInFull(int divisor) {
    int found = 0;
    long distances = 0;
    for (float[] vector : points(QUERIES)) {
      LocalQuery query = query(vector, divisor);
      List<Neighbor> hits = nearest(query);
      assertThat(ids(hits)).hasSize(K).doesNotHaveDuplicates();
      for (Neighbor hit : hits) {
        int item = Integer.parseInt(hit.id().toString());
        assertThat(item % divisor).isZero();
        assertThat(hit.distance()).isCloseTo(distance(vector, item), within(1e-9));
        found += truth(vector, divisor).contains(item) ? 1 : 0;
      }
      assertThat(plan(query)).isEqualTo("LSH");
      distances += query.work().distances;
    }
    assertThat(found).isGreaterThan(QUERIES * K * 88 / 100);
    assertThat(distances / QUERIES).isLessThan(ITEMS * PARTS / 6);
  }

  @Test
  void doesNotProbeForAFiltersFewMatches() {
    float[] vector = points(1).getFirst();
    LocalQuery query = query(vector, ITEMS - 1);
    assertThat(ids(nearest(query))).isEqualTo(truth(vector, ITEMS - 1)).hasSizeLessThan(K);
    assertThat(plan(query)).isNotEqualTo("LSH");
  }

  private static LocalQuery query(float[] vector, int divisor) {
    return new LocalQuery(
        new QuerySpec(
            List.of(new QuerySpec.Term(0, List.of(Value.of(vector)), 1, null)),
            divisor == 1 ? null : Condition.hasWord("divisors", "" + divisor),
            List.of(),
            null,
            false,
            SearchPlan.LSH,
            new Tolerance(0, 0.9),
            true));
  }

  private String plan(LocalQuery query) {
    return query.accounts(view).getFirst().plan();
  }

  private List<Neighbor> nearest(LocalQuery query) {
    return Nearest.find(view.rank(query).open(null, Cutoff.NONE, K), K, Cutoff.NONE, () -> {});
  }

  private static List<Integer> ids(List<Neighbor> hits) {
    return hits.stream().map(hit -> Integer.valueOf(hit.id().toString())).toList();
  }

  private List<Integer> truth(float[] vector, int divisor) {
    double[] distances = IntStream.range(0, ITEMS).mapToDouble(i -> distance(vector, i)).toArray();
    return IntStream.range(0, ITEMS)
        .filter(item -> item % divisor == 0)
        .boxed()
        .sorted(Comparator.comparingDouble(item -> distances[item]))
        .limit(K)
        .toList();
  }

  private double distance(float[] vector, int item) {
    double least = Double.POSITIVE_INFINITY;
    for (float[] part : items.get(item)) {
      double square = 0;
      for (int i = 0; i < vector.length; i++) {
        square += Math.pow((double) vector[i] - part[i], 2);
      }
      least = Math.min(least, square);
    }
    return Math.sqrt(least);
  }

  private List<float[]> points(int count) {
    List<float[]> points = Stream.generate(() -> new float[6]).limit(count).toList();
    for (float[] point : points) {
      for (int i = 0; i < point.length; i++) {
        point[i] = random.nextFloat();
      }
    }
    return points;
  }
}
