package akin.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.Corpus;
import akin.engine.LocalCursorTest;
import akin.engine.distance.DistanceSpec;
import akin.engine.distance.Distances;
import akin.engine.distance.Probe;
import akin.engine.filter.Batch;
import akin.engine.filter.Workspace;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Nearest;
import akin.engine.search.Neighbor;
import akin.engine.search.Share;
import akin.engine.search.Tolerance;
import akin.engine.value.Value;
import com.google.common.primitives.Floats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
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
    for (int i = 0; i < (seed % 2 == 0 ? 12 : 160); i++) {
      float[] vector = corpus.vector(i % 2);
      int k = 1 + corpus.random.nextInt(40);
      requests.add(
          new Searcher.Request(
              new LocalQuery(i % 2, vector, i % 3 == 0 ? null : SearchPlan.FILTER), k));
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
  @CsvSource({
    "l2, 100, 1, 10, 5",
    "l2, 56, 3, 1, 5",
    "cosine, 130, 2, 100, 5",
    "dot, 120, 1, 10, 1"
  })
  void aBatchSharesItsSweepOverNoise(
      String distance, int dimension, int shards, int k, double longest) throws Exception {
    Supplier<float[]> noise =
        () -> {
          // A few are copies, and a few may be long enough to be strays or to overflow the sums.
          double length = random.nextInt(100) == 0 ? random.nextDouble(longest) : 1;
          return random.nextInt(20) == 0 && !rows.isEmpty()
              ? rows.get(random.nextInt(Math.min(50, rows.size())))
              : noise(dimension, length);
        };
    while (rows.size() < 9001) {
      rows.add(noise.get());
    }
    store(distance, shards);
    List<float[]> queries = Stream.generate(noise).limit(75).toList();
    List<Searcher.Request> together = requests(queries, k, Tolerance.EXACT);
    List<Searcher.Request> alone = requests(queries, k, Tolerance.EXACT);
    alone.forEach(request -> search(1, List.of(request)));

    assertThat(search(1, together))
        .isEqualTo(queries.stream().map(q -> bruteForce(distance, q).subList(0, k)).toList());
    assertThat(siftedBytes(together))
        .as("the shared sweep reads 8-bit codes")
        .isGreaterThan(siftedBytes(alone) * 5 / 4);
  }

  @Test
  void aBatchAgreesWithItsQueriesAloneWhereManySumsOverflow() throws Exception {
    Supplier<float[]> noise = () -> noise(120, Math.exp(0.4 * random.nextGaussian()));
    rows.addAll(Stream.generate(noise).limit(ROWS).toList());
    store("l2", 1);
    List<float[]> queries = Stream.generate(noise).limit(150).toList();
    List<Searcher.Request> together = requests(queries, 10, Tolerance.EXACT);
    List<Searcher.Request> alone = requests(queries, 10, Tolerance.EXACT);

    assertThat(search(1, together))
        .isEqualTo(alone.stream().map(one -> search(1, List.of(one)).getFirst()).toList());
    assertThat(siftedBytes(together)).isGreaterThan(siftedBytes(alone) * 5 / 4);
  }

  @ParameterizedTest
  @EnumSource
  void thePartsOfAQueryHoldEachItemOnce(SearchPlan plan) throws Exception {
    rows.addAll(Stream.generate(this::vector).limit(ROWS).toList());
    storeInTwoSteps("l2", ROWS - 3000, false);
    float[] vector = vector();
    List<Neighbor> all = new ArrayList<>();
    for (int part = 0; part < 3; part++) {
      LocalQuery query =
          new LocalQuery(0, vector, plan)
              .part(new Share(part, 3), ROWS, new Batch(new Workspace(), 1));
      all.addAll(
          Nearest.find(
              View.rank(views, query).open(null, Cutoff.NONE, 10), ROWS, Cutoff.NONE, () -> {}));
    }
    assertThat(all.stream().sorted().toList()).isEqualTo(bruteForce("l2", vector));
  }

  @Test
  void aLongQueryIsSplitOverTheCores() throws Exception {
    for (int i = 0; i < 3 * ROWS; i++) {
      rows.add(Floats.toArray(random.doubles(224).boxed().toList()));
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
    calibrate(k);
    List<Searcher.Request> exact = requests(queries, k, Tolerance.EXACT);
    List<List<Neighbor>> truths = search(1, exact);
    for (double recall : new double[] {0.7, 0.95}) {
      List<Searcher.Request> loose = requests(queries, k, new Tolerance(0, recall));

      assertThat(recall(truths, loose)).isGreaterThanOrEqualTo(recall).isLessThan(1);
      assertThat(siftedBytes(loose)).isLessThan(siftedBytes(exact));
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 1, 0", "12, 10, 0.01", "2, 1, 0.01"})
  void copiesAmongTheRowsDoNotMisleadTheCalibration(int copies, int k, double noise)
      throws Exception {
    while (rows.size() < ROWS / 2) {
      float[] original = vector();
      for (int i = random.nextInt(10) == 0 ? 1 : copies; i > 0; i--) {
        float[] copy = original.clone();
        copy[random.nextInt(DIMENSION)] += (float) (noise * random.nextGaussian());
        rows.add(copy);
      }
    }
    store("l2", 1);
    assertRecall(Stream.generate(this::vector).limit(400).toList(), k);
  }

  @Test
  void rowsLongerThanTheBasisKnowsAreFoundUnderDot() throws Exception {
    rows.addAll(Stream.generate(() -> vector(200)).limit(19_000).toList());
    List<float[]> longRows = rows.subList(rows.size() - 40, rows.size());
    for (float[] row : longRows) {
      for (int j = 0; j < row.length; j++) {
        row[j] *= 2.5f;
      }
    }
    storeInTwoSteps("dot", 9000, true);
    assertRecall(longRows, 1);
  }

  private void assertRecall(List<float[]> queries, int k) {
    calibrate(k);
    List<List<Neighbor>> truths = search(1, requests(queries, k, Tolerance.EXACT));
    assertThat(recall(truths, requests(queries, k, new Tolerance(0, 0.95))))
        .isGreaterThanOrEqualTo(0.95);
  }

  private void calibrate(int k) {
    search(1, requests(List.of(rows.getFirst()), k, new Tolerance(0, 0.9)));
    Searcher.awaitCalibrations();
  }

  /** Also checks each answer's bound on what it missed. */
  private double recall(List<List<Neighbor>> truths, List<Searcher.Request> requests) {
    List<List<Neighbor>> answers = search(1, requests);
    double missed = 0;
    for (int i = 0; i < truths.size(); i++) {
      assertThat(answers.get(i)).hasSameSizeAs(truths.get(i)).isSorted();
      for (Neighbor neighbor : truths.get(i)) {
        if (!answers.get(i).contains(neighbor)) {
          assertThat(neighbor.distance())
              .isGreaterThanOrEqualTo(requests.get(i).query().unseenBound());
          missed += 1.0 / truths.get(i).size();
        }
      }
    }
    return 1 - missed / truths.size();
  }

  @Test
  void queriesIndexTheWriteBuffer() throws Exception {
    rows.addAll(Stream.generate(this::vector).limit(6000).toList());
    storeInTwoSteps("l2", 1000, false);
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

  /** Writes the first rows as a segment, and the others as another, or to the buffer. */
  private void storeInTwoSteps(String distance, int first, boolean flush) throws Exception {
    try (Store store = Store.open(folder, new SchemaPool())) {
      store.define(1, Schema.of(new Feature("v", rows.getFirst().length, distance)));
      store.upsert(1, items(IntStream.range(0, first)));
      store.flush();
      store.upsert(1, items(IntStream.range(first, rows.size())));
      if (flush) {
        store.flush();
      }
      views.add(store.view(1));
    }
  }

  private List<StoredItem> items(IntStream numbers) {
    return numbers
        .mapToObj(
            row -> new StoredItem(Id.of("" + row), new StoredItem.Part(0, Value.of(rows.get(row)))))
        .toList();
  }

  private float[] noise(int dimension, double deviation) {
    return Floats.toArray(
        Stream.generate(() -> deviation * random.nextGaussian()).limit(dimension).toList());
  }

  private float[] vector() {
    return vector(DIMENSION);
  }

  /** Draws from overlapping clusters with a falling spectrum. */
  private float[] vector(int dimension) {
    int cluster = random.nextInt(30);
    float[] vector = new float[dimension];
    for (int j = 0; j < dimension; j++) {
      vector[j] = (float) ((Math.sin(cluster * (j + 1)) + random.nextGaussian()) / (1 + j / 6.0));
    }
    return vector;
  }

  private List<Neighbor> bruteForce(String distance, float[] query) {
    Probe probe = Distances.named(new DistanceSpec(distance, query.length)).from(Value.of(query));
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
                new Searcher.Request(new LocalQuery(0, vector, SearchPlan.FILTER, tolerance), k))
        .toList();
  }

  private List<List<Neighbor>> search(int cores, List<Searcher.Request> requests) {
    return new Searcher(cores).search(views, requests, () -> () -> {});
  }

  private static long siftedBytes(List<Searcher.Request> requests) {
    return requests.stream().mapToLong(request -> request.query().work().siftedBytes).sum();
  }
}
