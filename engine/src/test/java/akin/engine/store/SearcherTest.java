package akin.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.Corpus;
import akin.engine.LocalCursorTest;
import akin.engine.distance.Distances;
import akin.engine.distance.Probe;
import akin.engine.filter.Workspace;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Nearest;
import akin.engine.search.Neighbor;
import akin.engine.search.Share;
import akin.engine.search.Tolerance;
import com.google.common.primitives.Floats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches, split queries and target recalls, on enough rows for many tiles. */
@Tag("simd")
class SearcherTest {
  private static final int ROWS = 24_000;
  private static final int DIMENSION = 48;

  private final SplittableRandom random = new SplittableRandom(3);
  private final List<float[]> rows = new ArrayList<>();
  private final List<View> views = new ArrayList<>();

  @TempDir Path folder;

  @AfterEach
  void close() {
    views.forEach(View::close);
  }

  @ParameterizedTest
  @MethodSource("akin.engine.LocalCursorTest#seeds")
  void aMixedBatchAgreesWithBruteForce(long seed) throws Exception {
    Corpus corpus = new Corpus(seed);
    views.addAll(LocalCursorTest.shards(corpus, folder));
    List<Searcher.Request> requests = new ArrayList<>();
    List<List<Neighbor>> truths = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      float[] vector = corpus.vector(i % 2);
      int k = 1 + corpus.random.nextInt(40);
      requests.add(
          new Searcher.Request(
              new VectorQuery(i % 2, vector, i % 3 == 0 ? null : SearchPlan.FILTER), k));
      truths.add(corpus.bruteForce(i % 2, vector).stream().limit(k).toList());
    }
    assertThat(search(1 + (int) (seed % 3), requests)).isEqualTo(truths);
  }

  @ParameterizedTest
  @ValueSource(strings = {"l2", "cosine", "dot"})
  void aLargeBatchAndItsQueriesAloneAgreeWithBruteForce(String distance) throws Exception {
    load(distance, 2);
    List<float[]> queries = Stream.generate(this::vector).limit(140).toList();
    List<List<Neighbor>> batch = search(1, requests(queries, 10, Tolerance.EXACT));
    for (int i = 0; i < queries.size(); i += 14) {
      List<Neighbor> truth = bruteForce(distance, queries.get(i));
      assertThat(batch.get(i)).isEqualTo(truth.subList(0, 10));
      assertThat(search(4, requests(List.of(queries.get(i)), 1000, Tolerance.EXACT)))
          .containsExactly(truth.subList(0, 1000));
    }
  }

  @ParameterizedTest
  @EnumSource
  void thePartsOfAQueryHoldEachItemOnce(SearchPlan plan) throws Exception {
    load("l2", 1);
    float[] vector = vector();
    List<Neighbor> all = new ArrayList<>();
    for (int part = 0; part < 3; part++) {
      VectorQuery query =
          new VectorQuery(0, vector, plan).part(new Share(part, 3), new Workspace());
      all.addAll(
          Nearest.find(
              View.rank(views, query).open(null, Cutoff.NONE, 10), ROWS, Cutoff.NONE, () -> {}));
    }
    assertThat(all.stream().sorted().toList()).isEqualTo(bruteForce("l2", vector));
  }

  @Test
  void aLongQueryIsSplitOverTheCores() throws Exception {
    for (int i = 0; i < 3 * ROWS; i++) {
      rows.add(Floats.toArray(random.doubles(96).boxed().toList()));
    }
    store("l2", 1);
    AtomicInteger threads = new AtomicInteger();
    float[] vector = rows.getFirst();
    assertThat(
            new Searcher(2)
                .search(
                    views,
                    requests(List.of(vector), 10, Tolerance.EXACT),
                    () -> {
                      threads.incrementAndGet();
                      return () -> {};
                    }))
        .containsExactly(bruteForce("l2", vector).subList(0, 10));
    assertThat(threads).hasValue(2);
  }

  @ParameterizedTest
  @CsvSource({"l2, 1, 10", "l2, 4, 10", "cosine, 1, 1", "cosine, 2, 50", "dot, 1, 10"})
  void aTargetRecallIsMetWithLessWork(String distance, int shards, int k) throws Exception {
    load(distance, shards);
    List<float[]> queries = Stream.generate(this::vector).limit(400).toList();
    List<Searcher.Request> exact = requests(queries, k, Tolerance.EXACT);
    List<List<Neighbor>> truths = search(1, exact);
    for (double recall : new double[] {0.7, 0.95}) {
      List<Searcher.Request> loose = requests(queries, k, new Tolerance(0, recall));
      List<List<Neighbor>> answers = search(1, loose);
      int missed = 0;
      for (int i = 0; i < queries.size(); i++) {
        assertThat(answers.get(i)).hasSize(k).isSorted();
        for (Neighbor neighbor : truths.get(i)) {
          if (!answers.get(i).contains(neighbor)) {
            assertThat(neighbor.distance())
                .isGreaterThanOrEqualTo(loose.get(i).query().unseenBound());
            missed++;
          }
        }
      }
      assertThat(1 - (double) missed / k / queries.size())
          .isGreaterThanOrEqualTo(recall)
          .isLessThan(1);
      assertThat(siftedBytes(loose)).isLessThan(siftedBytes(exact));
    }
  }

  @Test
  void queriesIndexTheWriteBuffer() throws Exception {
    try (Store store = Store.open(folder, new SchemaPool())) {
      store.define(1, Schema.of(new Feature("v", DIMENSION, "l2")));
      rows.addAll(Stream.generate(this::vector).limit(6000).toList());
      store.upsert(1, items(IntStream.range(0, 1000)));
      store.flush();
      store.upsert(1, items(IntStream.range(1000, rows.size())));
      views.add(store.view(1));
    }
    List<Long> distances = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      float[] vector = vector();
      List<Searcher.Request> request = requests(List.of(vector), 10, Tolerance.EXACT);
      assertThat(search(1, request)).containsExactly(bruteForce("l2", vector).subList(0, 10));
      distances.add(request.getFirst().query().work().distances);
    }
    assertThat(distances.getLast()).isLessThan(distances.getFirst() / 10);
  }

  private void load(String distance, int shards) throws Exception {
    rows.addAll(Stream.generate(this::vector).limit(ROWS).toList());
    store(distance, shards);
  }

  private void store(String distance, int shards) throws Exception {
    SchemaPool schemas = new SchemaPool();
    for (int shard = 0; shard < shards; shard++) {
      int mine = shard;
      try (Store store = Store.open(folder.resolve("shard" + shard), schemas)) {
        store.define(1, Schema.of(new Feature("v", rows.getFirst().length, distance)));
        store.upsert(1, items(IntStream.range(0, rows.size()).filter(row -> row % shards == mine)));
        store.flush();
        views.add(store.view(1));
      }
    }
  }

  private List<StoredItem> items(IntStream numbers) {
    return numbers
        .mapToObj(row -> new StoredItem(Id.of("" + row), Map.of(0, rows.get(row)), new byte[0]))
        .toList();
  }

  /** Draws from overlapping clusters with a falling spectrum. */
  private float[] vector() {
    int cluster = random.nextInt(30);
    float[] vector = new float[DIMENSION];
    for (int j = 0; j < DIMENSION; j++) {
      vector[j] = (float) ((Math.sin(cluster * (j + 1)) + random.nextGaussian()) / (1 + j / 6.0));
    }
    return vector;
  }

  private List<Neighbor> bruteForce(String distance, float[] query) {
    Probe probe = Distances.named(distance, query.length, new double[0]).from(query);
    return IntStream.range(0, rows.size())
        .mapToObj(
            row -> new Neighbor(probe.distanceTo(Corpus.row(rows.get(row)), 0), Id.of("" + row)))
        .sorted()
        .toList();
  }

  private static List<Searcher.Request> requests(
      List<float[]> queries, int k, Tolerance tolerance) {
    return queries.stream()
        .map(
            vector ->
                new Searcher.Request(new VectorQuery(0, vector, SearchPlan.FILTER, tolerance), k))
        .toList();
  }

  private List<List<Neighbor>> search(int cores, List<Searcher.Request> requests) {
    return new Searcher(cores).search(views, requests, () -> () -> {});
  }

  private static long siftedBytes(List<Searcher.Request> requests) {
    return requests.stream().mapToLong(request -> request.query().work().siftedBytes).sum();
  }
}
