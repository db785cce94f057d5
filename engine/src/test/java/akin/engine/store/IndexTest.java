package akin.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.CursorContract;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.engine.search.Ranking;
import akin.engine.search.Rounds;
import akin.engine.value.Value;
import com.google.common.primitives.Floats;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The indexes do prune, the planner picks the right one, and awkward data builds. */
class IndexTest {
  private final SplittableRandom random = new SplittableRandom(2);
  @TempDir Path folder;

  @Test
  void fewDimensionsGetTheTree() throws Exception {
    Supplier<float[]> points = () -> vector(2, _ -> random.nextDouble());
    try (View view = index(20_000, points)) {
      assertThat(view.layers().getFirst().source().column(0).choice().plan())
          .isEqualTo(SearchPlan.TREE);
      assertThat(distancesFor(view, points.get(), null)).isLessThan(200);
    }
  }

  @Test
  void manyDimensionsGetTheFilterUnlessTheQuerySaysOtherwise() throws Exception {
    Supplier<float[]> points =
        () -> vector(96, j -> 1e4 + random.nextGaussian() / Math.sqrt(1 + j));
    try (View view = index(10_000, points)) {
      assertThat(view.layers().getFirst().source().column(0).choice().plan())
          .isEqualTo(SearchPlan.FILTER);
      assertThat(distancesFor(view, points.get(), null)).isLessThan(200);
      assertThat(distancesFor(view, points.get(), SearchPlan.SCAN)).isEqualTo(10_000);
    }
  }

  @Test
  void aFewItemsAreScanned() throws Exception {
    try (View view = index(20, () -> vector(64, _ -> random.nextGaussian()))) {
      assertThat(view.layers().getFirst().source().column(0).choice().plan())
          .isEqualTo(SearchPlan.SCAN);
    }
  }

  @Test
  void aTrickleOfWritesDoesNotCopyTheBasis() throws Exception {
    try (View view = index(3, () -> vector(3000, _ -> random.nextGaussian()));
        Stream<Path> files = Files.list(folder)) {
      assertThat(files.mapToLong(file -> file.toFile().length()).sum())
          .isLessThan(2 * 3 * 3000 * 4);
      assertThat(nearest(view, new LocalQuery(0, new float[3000], SearchPlan.FILTER))).hasSize(3);
    }
  }

  @ParameterizedTest
  @EnumSource
  void radiusZeroFindsTenThousandCopies(SearchPlan plan) throws Exception {
    float[] copy = vector(24, _ -> random.nextGaussian());
    try (View view = index(10_000, () -> copy)) {
      Ranking ranking = view.rank(new LocalQuery(0, copy, plan));
      assertThat(
              CursorContract.read(new Rounds(ranking, null, Cutoff.radius(0), Long.MAX_VALUE, 100)))
          .hasSize(10_000)
          .isSorted();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aConstantColumnAndFewerRowsThanDimensionsDoNoHarm(SearchPlan plan) throws Exception {
    Supplier<float[]> points = () -> vector(2000, j -> j == 0 ? 7 : random.nextGaussian());
    try (View view = index(300, points)) {
      float[] query = points.get();
      assertThat(nearest(view, new LocalQuery(0, query, plan)))
          .hasSize(10)
          .isEqualTo(nearest(view, new LocalQuery(0, query, SearchPlan.SCAN)));
    }
  }

  private View index(int count, Supplier<float[]> points) throws Exception {
    try (Store store = Store.open(folder, new SchemaPool())) {
      store.define(1, Schema.of(new Feature("v", points.get().length, "l2")));
      store.upsert(
          1,
          IntStream.range(0, count)
              .mapToObj(
                  i ->
                      new StoredItem(Id.of("" + i), new StoredItem.Part(0, Value.of(points.get()))))
              .toList());
      store.flush();
      return store.view(1);
    }
  }

  private static long distancesFor(View view, float[] vector, SearchPlan plan) {
    LocalQuery query = new LocalQuery(0, vector, plan);
    assertThat(nearest(view, query))
        .isEqualTo(nearest(view, new LocalQuery(0, vector, SearchPlan.SCAN)));
    return query.work().distances;
  }

  private static List<Neighbor> nearest(View view, LocalQuery query) {
    return CursorContract.read(new Rounds(view.rank(query), null, Cutoff.NONE, 10, 10));
  }

  private static float[] vector(int dimension, IntToDoubleFunction value) {
    return Floats.toArray(IntStream.range(0, dimension).mapToDouble(value).boxed().toList());
  }
}
