package akin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.search.Cutoff;
import akin.engine.search.MergeCursor;
import akin.engine.search.Nearest;
import akin.engine.search.Neighbor;
import akin.engine.search.Ranking;
import akin.engine.search.Tolerance;
import akin.engine.store.LocalQuery;
import akin.engine.store.SearchPlan;
import akin.engine.store.View;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Approximate queries on local stores keep their promises, and save work. */
class ToleranceTest {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("akin.engine.LocalCursorTest#seeds")
  void promisesHoldUnderEveryPlan(long seed) throws Exception {
    Corpus corpus = new Corpus(seed);
    List<View> views = LocalCursorTest.shards(corpus, folder);
    for (int trial = 0; trial < 6; trial++) {
      int feature = trial % 2;
      float[] vector = corpus.vector(feature);
      List<Neighbor> truth = corpus.bruteForce(feature, vector);
      for (SearchPlan plan : SearchPlan.values()) {
        for (int k : new int[] {1, 10, 1 + corpus.random.nextInt(300)}) {
          for (double epsilon : corpus.features.get(feature).epsilons()) {
            LocalQuery query = new LocalQuery(feature, vector, plan, new Tolerance(epsilon, 1));
            List<Neighbor> hits = nearest(views, query, k);
            new Shortfall(truth, k, hits).isWithin(epsilon).isBoundedBy(query.unseenBound());
            if (!hits.isEmpty()) {
              assertThat(query.unseenBound())
                  .isGreaterThanOrEqualTo(hits.getLast().distance() / (1 + epsilon));
            }
          }
          LocalQuery query = new LocalQuery(feature, vector, plan, new Tolerance(0, 0.5));
          new Shortfall(truth, k, nearest(views, query, k)).isBoundedBy(query.unseenBound());
        }
      }
    }
    views.forEach(View::close);
  }

  @ParameterizedTest
  @EnumSource(names = {"TREE", "FILTER"})
  void epsilonSavesDistances(SearchPlan plan) throws Exception {
    Corpus clusters = new Corpus(8);
    List<View> views = LocalCursorTest.shards(clusters, folder);
    float[] vector = clusters.vector(0);
    LocalQuery exact = new LocalQuery(0, vector, plan);
    LocalQuery loose = new LocalQuery(0, vector, plan, new Tolerance(5, 1));
    nearest(views, exact, 50);
    nearest(views, loose, 50);

    assertThat(loose.work().distances).isLessThan(exact.work().distances);
    assertThat(loose.unseenBound()).isFinite();
    assertThat(exact.unseenBound()).isEqualTo(Double.POSITIVE_INFINITY);
    views.forEach(View::close);
  }

  private static List<Neighbor> nearest(List<View> views, LocalQuery query, int k) {
    Ranking all =
        MergeCursor.union(
            views.stream().map(view -> CheckedCursor.checked(view.rank(query))).toList());
    return Nearest.find(all.open(null, Cutoff.NONE, k), k, Cutoff.NONE, () -> {});
  }
}
