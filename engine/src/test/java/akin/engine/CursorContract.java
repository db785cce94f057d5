package akin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.search.Cutoff;
import akin.engine.search.Neighbor;
import akin.engine.search.Ranking;
import akin.engine.search.Rounds;
import akin.engine.store.SearchPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds a ranking to brute force, under every plan. Subclasses say what is ranked: local stores, or
 * index services across the network.
 */
public abstract class CursorContract {
  /** A corpus, loaded into its number of shards. */
  public interface Subject extends AutoCloseable {
    /** Lends the ranking for a query; a null plan leaves the choice to the planner. */
    void withRanking(int feature, float[] query, SearchPlan plan, Consumer<Ranking> user)
        throws Exception;

    @Override
    void close() throws IOException;
  }

  protected abstract Subject load(Corpus corpus, Path folder) throws Exception;

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithBruteForce(long seed, @TempDir Path folder) throws Exception {
    Corpus corpus = new Corpus(seed);
    try (Subject subject = load(corpus, folder)) {
      for (int trial = 0; trial < 6; trial++) {
        int feature = trial % 2;
        float[] query = corpus.vector(feature);
        List<Neighbor> truth = corpus.bruteForce(feature, query);
        for (SearchPlan plan : Arrays.copyOf(SearchPlan.values(), SearchPlan.values().length + 1)) {
          subject.withRanking(
              feature,
              query,
              plan,
              ranking -> check(CheckedCursor.checked(ranking), truth, false, corpus.random));
        }
      }
    }
  }

  static void check(
      Ranking ranking, List<Neighbor> truth, boolean grouped, SplittableRandom random) {
    for (int k : new int[] {1, 10, 1 + random.nextInt(300)}) {
      assertThat(read(new Rounds(ranking, null, Cutoff.NONE, k, k)))
          .as("%d nearest", k)
          .isEqualTo(truth.stream().limit(k).toList());
    }
    assertThat(read(new Rounds(ranking, null, Cutoff.NONE, Long.MAX_VALUE, 7)))
        .as("stream")
        .isEqualTo(truth);
    if (truth.isEmpty()) {
      return;
    }
    int edge = random.nextInt(Math.min(100, truth.size()));
    for (double radius :
        new double[] {0, truth.get(edge).distance(), Math.nextDown(truth.get(edge).distance())}) {
      assertThat(read(new Rounds(ranking, null, Cutoff.radius(radius), Long.MAX_VALUE, 40)))
          .as("radius %s", radius)
          .isEqualTo(truth.stream().filter(hit -> hit.distance() <= radius).toList());
    }
    assertThat(read(new Rounds(ranking, truth.get(edge), Cutoff.NONE, 20, 3, grouped)))
        .as("page")
        .isEqualTo(truth.stream().skip(edge + 1L).limit(20).toList());
  }

  public static List<Neighbor> read(Rounds rounds) {
    List<Neighbor> all = new ArrayList<>();
    while (!rounds.isFinished()) {
      all.addAll(rounds.next(() -> {}));
    }
    return all;
  }
}
