package akin.cli;

import static akin.cli.Checks.assertFails;
import static io.grpc.Status.Code.RESOURCE_EXHAUSTED;
import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Neighbors;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.ItemServiceGrpc;
import akin.v1.Query;
import akin.v1.SearchRequest;
import akin.v1.SearchResponse;
import akin.v1.SearchServiceGrpc;
import akin.v1.UpsertItemsRequest;
import akin.v1.UpsertItemsResponse;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Floats;
import com.google.protobuf.ByteString;
import io.grpc.stub.StreamObserver;
import java.awt.Color;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** A cluster with little memory, under far more load than it can serve, and past each limit. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(300)
class OverloadTest {
  private static final int DIMENSION = 2;
  private static final int ITEMS = 4_000;
  private static final int BATCH = 50;

  private final SmallCluster cluster = new SmallCluster();
  private final Model points = new Model(List.of());
  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
  private final ByteString picture =
      Drawings.png(
          600, 600, Color.WHITE, Color.RED, Drawings.placed(Drawings.polygon(1), 300, 300, 200, 0));
  private List<List<Hit>> truths;
  private Path folder;
  private Api api;

  @BeforeAll
  void start() throws Exception {
    folder = Files.createTempDirectory("akin-overload");
    cluster.start(folder);
    api = cluster.api;
    api.create("points", Api.feature(DIMENSION, "l2"));
    api.create("growing", Api.feature(DIMENSION, "l2"));
    api.create("pictures", Api.feature(0, "").setExtractor("hsv-histogram"));
    IntStream.range(0, ITEMS).forEach(i -> points.items.put("" + i, vector(i)));
    api.upsert("points", items(0, ITEMS));
    truths = IntStream.range(0, 4).mapToObj(i -> points.ranking(vector(i))).toList();
  }

  @AfterEach
  void theClusterRecoversAndIsExact() throws Exception {
    cluster.assertRecovers();
    assertExact(api.nearest("points", Api.query(vector(0)), 100), 0, 100);
  }

  @AfterAll
  void stop() throws Exception {
    cluster.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  private static float[] vector(int number) {
    return Floats.toArray(new SplittableRandom(number).doubles(DIMENSION).boxed().toList());
  }

  private static List<Item> items(int first, int count) {
    return IntStream.range(first, first + count)
        .mapToObj(i -> Client.item("" + i, vector(i)))
        .toList();
  }

  private void assertExact(List<Hit> hits, int query, int k) {
    assertThat(Lists.transform(hits, Hit::getId))
        .isEqualTo(Lists.transform(truths.get(query).subList(0, k), Hit::getId));
  }

  private static SearchRequest request(int query, int k) {
    return SearchRequest.newBuilder()
        .setCollection("points")
        .setQuery(Api.query(vector(query)))
        .setK(k)
        .build();
  }

  private CompletableFuture<List<Hit>> hits(SearchRequest request) {
    return Load.<SearchResponse>responses(
            call -> SearchServiceGrpc.newStub(api.channel).search(request, call))
        .thenApply(runs -> runs.stream().flatMap(run -> run.getHitsList().stream()).toList());
  }

  /** Every other search is a weighted sum, which ranks as the plain one does. */
  private CompletableFuture<?> search(int number) {
    int query = number / 2 % truths.size();
    SearchRequest.Builder request = request(query, 10).toBuilder();
    if (number % 2 == 1) {
      request.getQueryBuilder().addTermsBuilder().setWeight(2);
    }
    return hits(request.build()).thenAccept(hits -> assertExact(hits, query, 10));
  }

  private CompletableFuture<?> upsert(String collection, List<Item> items) {
    return Load.<UpsertItemsResponse>responses(
        call -> {
          StreamObserver<UpsertItemsRequest> requests =
              ItemServiceGrpc.newStub(api.channel).upsertItems(call);
          requests.onNext(
              UpsertItemsRequest.newBuilder().setCollection(collection).addAllItems(items).build());
          requests.onCompleted();
        });
  }

  private CompletableFuture<?> grow(int number) {
    List<Item> items = items(number * BATCH, BATCH);
    return upsert("growing", items)
        .thenRun(() -> items.forEach(item -> acknowledged.add(item.getId())));
  }

  private CompletableFuture<?> addPicture(int number, ByteString media) {
    return upsert(
        "pictures", List.of(Item.newBuilder().setId("" + number).setMedia(media).build()));
  }

  /** Bytes after the end of a PNG are ignored, but make it another file. */
  private ByteString padded(int bytes) {
    return picture.concat(ByteString.copyFrom(new byte[bytes]));
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }

  /** Runs a few clients of each kind, and returns the calls that are served in a second. */
  private static List<Double> rates(List<Load> loads, int seconds) throws InterruptedException {
    long start = System.nanoTime();
    while (secondsSince(start) < seconds) {
      loads.forEach(Load::keepBusy);
      Thread.sleep(1);
    }
    loads.forEach(Load::await);
    double taken = secondsSince(start);
    List<Double> rates = loads.stream().map(load -> load.served.size() / taken).toList();
    for (Load load : loads) {
      System.out.println("Saturated " + load.report(taken));
      assertThat(load.shed).isEmpty();
      load.reset();
    }
    return rates;
  }

  @Test
  void tenTimesTheLoadIsShedAndWhatIsServedIsRight() throws Exception {
    List<Load> loads =
        List.of(
            new Load("searches", this::search),
            new Load("upserts", this::grow),
            new Load("pictures", number -> addPicture(number, picture)));
    int seconds = Integer.getInteger("akin.overload.seconds", 3);
    var _ = rates(loads, seconds);
    List<Double> rates = rates(loads, seconds);

    long start = System.nanoTime();
    CompletableFuture<?> flood =
        CompletableFuture.runAsync(
            () -> {
              while (secondsSince(start) < seconds
                  || loads.stream()
                      .anyMatch(load -> load.shed.size() < 20 && load.failures.isEmpty())) {
                for (int i = 0; i < loads.size(); i++) {
                  loads.get(i).offer(10 * rates.get(i) * secondsSince(start));
                }
                LockSupport.parkNanos(1_000_000);
              }
              loads.forEach(
                  load -> System.out.println("Overloaded " + load.report(secondsSince(start))));
            },
            Thread.ofPlatform().daemon()::start);
    while (!flood.isDone()) {
      cluster.assertHealthy();
      Thread.sleep(200);
    }
    flood.join();
    loads.forEach(OverloadTest::assertServedOrShed);

    Model stored = new Model(List.of());
    for (Item item : api.list("growing", 10_000)) {
      stored.items.put(item.getId(), vector(Integer.parseInt(item.getId())));
    }
    assertThat(stored.items.keySet().containsAll(acknowledged)).isTrue();
    assertThat(Lists.transform(api.nearest("growing", Api.query(vector(-1)), 100), Hit::getId))
        .isEqualTo(Lists.transform(stored.ranking(vector(-1)).subList(0, 100), Hit::getId));
  }

  private static void assertServedOrShed(Load load) {
    load.await();
    assertThat(load.failures).isEmpty();
    assertThat(load.served).isNotEmpty();
    assertThat(load.shed).isNotEmpty();
  }

  @Test
  void largeRequestsAreShedTogetherAndOneThatCanNeverFitSaysSo() throws Exception {
    ByteString large = padded(10 << 20);
    Load load = new Load("large pictures", number -> addPicture(number, large));
    load.offer(12);
    assertServedOrShed(load);

    cluster.assertRecovers();
    Item outsize = Item.newBuilder().setId("outsize").setMedia(padded(60 << 20)).build();
    assertFails(
        () -> api.upsert("pictures", List.of(outsize)), RESOURCE_EXHAUSTED, "alone", "-Xmx");
  }

  @Test
  void examplesBeyondTheDecodersQueueAreShed() {
    Load load =
        new Load(
            "examples",
            number ->
                hits(
                    SearchRequest.newBuilder()
                        .setCollection("pictures")
                        .setQuery(Query.newBuilder().setMedia(padded(number)))
                        .build()));
    load.offer(250);
    assertServedOrShed(load);
  }

  @Test
  void longAnswersAreShedRatherThanFillTheHeap() {
    Load load =
        new Load(
            "long answers",
            _ -> hits(request(1, ITEMS)).thenAccept(hits -> assertExact(hits, 1, ITEMS)));
    load.offer(200);
    load.await();
    assertThat(load.failures).isEmpty();
    assertThat(load.shed).isNotEmpty();
  }

  @Test
  void openStreamsAreLimitedAndLeaveRoomForSearches() throws Exception {
    try (Api vanishing = new Api(cluster.router.grpc)) {
      int limit = cluster.limit("streams");
      for (int i = 0; i < limit; i++) {
        var _ = vanishing.client.searches().nextNeighbors();
      }
      Checks.eventually(
          () -> assertThat(Checks.used(cluster.router.http, "streams")).isEqualTo(limit));
      assertFails(
          () -> api.new Neighbors("points", Api.query(vector(0))).next(1),
          RESOURCE_EXHAUSTED,
          limit + " open NextNeighbors streams",
          "try again later");
      search(0).join();
    }
  }

  @Test
  void importAndAddWaitWhileUploadsAreShed() throws Exception {
    Path rows = Files.writeString(folder.resolve("rows.csv"), "1,2\n3,4\n5,6\n");
    Path file = Files.write(folder.resolve("red.png"), picture.toByteArray());
    String server = "--server=" + cluster.router.grpc;
    CompletableFuture<Run> importing;
    CompletableFuture<Run> adding;
    try (Api hog = new Api(cluster.router.grpc)) {
      int limit = cluster.limit("uploads");
      for (int i = 0; i < limit; i++) {
        var _ = hog.client.items().upsertItems();
      }
      Checks.eventually(
          () -> assertThat(Checks.used(cluster.router.http, "uploads")).isEqualTo(limit));
      double upserts = refusals("UpsertItems");
      importing = CompletableFuture.supplyAsync(() -> Run.of("import", server, "rows", rows));
      Checks.eventually(() -> assertThat(refusals("UpsertItems")).isGreaterThan(upserts));
      adding =
          CompletableFuture.supplyAsync(
              () -> Run.of("add", server, "pictures", file), Thread.ofPlatform()::start);
      Checks.eventually(() -> assertThat(refusals("UploadItem")).isPositive());
    }
    assertThat(Run.ok(importing.join())).contains("Stored 3 rows");
    assertThat(Run.ok(adding.join())).contains("1 added");
  }

  private double refusals(String method) throws Exception {
    try {
      return Checks.metric(
          cluster.router.http,
          "akin_grpc_call_seconds_count{method=\"akin.v1.ItemService/%s\",code=\"RESOURCE_EXHAUSTED\",}"
              .formatted(method));
    } catch (NoSuchElementException e) {
      return 0;
    }
  }
}
