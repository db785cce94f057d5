package akin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.search.Cutoff;
import akin.engine.search.MergeCursor;
import akin.engine.search.Neighbor;
import akin.engine.search.Ranking;
import akin.engine.store.LocalQuery;
import akin.engine.store.QuerySpec;
import akin.engine.store.SearchPlan;
import akin.engine.store.Searcher;
import akin.engine.store.SteppedSearch;
import akin.engine.store.View;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every distance and every kind of query meets brute force, on local stores and under every plan.
 */
class LocalQueriesTest {
  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("akin.seeds", 2L * MixedCorpus.CYCLE));
  }

  /** This seed sums and filters a column that has a filter index. */
  @Test
  @Tag("simd")
  void agreesAtEveryVectorWidth(@TempDir Path folder) throws Exception {
    agreesWithBruteForce(0, folder);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithBruteForce(long seed, @TempDir Path folder) throws Exception {
    MixedCorpus corpus = new MixedCorpus(seed);
    List<View> views =
        LocalCursorTest.shards(
            corpus.shards, corpus::newSchema, corpus.changes, corpus.random, folder);
    for (Question question : corpus.questions()) {
      List<Neighbor> truth = corpus.bruteForce(question);
      for (SearchPlan plan :
          new SearchPlan[] {null, SearchPlan.SCAN, SearchPlan.TREE, SearchPlan.FILTER}) {
        LocalQuery query = new LocalQuery(question.under(plan));
        Ranking ranking =
            MergeCursor.union(
                views.stream().map(view -> CheckedCursor.checked(view.rank(query))).toList());
        CursorContract.check(
            CheckedCursor.checked(ranking),
            truth,
            question.spec().groupBy() != null,
            corpus.random);
      }
      checkSearcher(views, question.spec(), truth);
    }
    views.forEach(View::close);
  }

  /** A lone query on two cores, a batch, a count, and a search in steps. */
  private static void checkSearcher(List<View> views, QuerySpec spec, List<Neighbor> truth) {
    List<Neighbor> first = truth.stream().limit(10).toList();
    for (int queries : new int[] {1, 3}) {
      List<Searcher.Request> requests =
          Stream.generate(() -> new Searcher.Request(new LocalQuery(spec), 10))
              .limit(queries)
              .toList();
      assertThat(new Searcher(2).search(views, requests, () -> () -> {})).containsOnly(first);
    }
    if (spec.groupBy() == null && !first.isEmpty()) {
      double radius = first.getLast().distance();
      assertThat(Searcher.count(views, new LocalQuery(spec), Cutoff.radius(radius), () -> {}))
          .isEqualTo(truth.stream().filter(hit -> hit.distance() <= radius).count());
    }
    SteppedSearch search = new SteppedSearch(views, new Searcher.Request(new LocalQuery(spec), 10));
    List<Neighbor> stepped = new ArrayList<>();
    while (search.lowerBound() < Double.POSITIVE_INFINITY) {
      stepped.addAll(search.step(Cutoff.NONE, 5, () -> {}));
    }
    assertThat(stepped).doesNotHaveDuplicates().containsAll(first);
  }
}
