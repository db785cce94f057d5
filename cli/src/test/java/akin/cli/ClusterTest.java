package akin.cli;

import static akin.cli.Api.query;
import static akin.cli.Checks.assertFails;
import static akin.cli.Checks.eventually;
import static akin.cli.Checks.metric;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import akin.cli.files.MediaFiles;
import akin.cli.folder.FolderSync;
import akin.common.Lifecycle;
import akin.common.Neighbors;
import akin.common.Wire;
import akin.v1.BatchSearchRequest;
import akin.v1.FeatureSchema;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.Plan;
import akin.v1.Query;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.net.HostAndPort;
import com.google.common.primitives.Floats;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServiceResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A router, an extractor and three index nodes, each a process of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(600)
class ClusterTest {
  private static final int DIMENSION = 24;

  private final Lifecycle lifecycle = new Lifecycle();
  private final SplittableRandom random = new SplittableRandom(3);
  private final List<ServiceProcess> nodes = new ArrayList<>();
  private Path folder;
  private ServiceProcess extractor;
  private ServiceProcess router;
  private Api api;

  @BeforeAll
  void start() throws Exception {
    folder = Files.createTempDirectory("akin-cluster");
    lifecycle.add(() -> MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE));
    for (int i = 0; i < 3; i++) {
      nodes.add(
          lifecycle.add(new ServiceProcess(folder, "index", "--data", folder.resolve("node" + i))));
    }
    extractor = lifecycle.add(new ServiceProcess(folder, "extractor")).ready();
    for (ServiceProcess node : nodes) {
      node.ready();
    }
    router = lifecycle.add(routerOf(nodes));
    api = lifecycle.add(new Api(router.grpc));
    awaitServing(api);
  }

  private ServiceProcess routerOf(List<ServiceProcess> index) throws IOException {
    return new ServiceProcess(
            folder,
            "router",
            "--shards",
            5,
            "--replicas",
            1,
            "--extractor",
            extractor.grpc,
            "--index",
            index.stream().map(node -> node.grpc.toString()).collect(Collectors.joining(",")))
        .ready();
  }

  @AfterAll
  void stop() {
    lifecycle.close();
  }

  private static void awaitServing(Api service) throws Exception {
    eventually(
        () ->
            assertThat(
                    HealthGrpc.newBlockingV2Stub(service.channel)
                        .check(HealthCheckRequest.getDefaultInstance())
                        .getStatus())
                .isEqualTo(ServingStatus.SERVING));
  }

  private List<ServiceProcess> everyService() {
    return Stream.concat(nodes.stream(), Stream.of(extractor, router)).toList();
  }

  /** Small integers: there are many ties, and the model's sums are exact. */
  private float[] vector() {
    return Floats.toArray(random.ints(DIMENSION, 1000, 1004).boxed().toList());
  }

  @ParameterizedTest
  @CsvSource({"l2, 5", "cosine, 0", "dot, -50", "quadratic, 5"})
  void aRouterOfItsOwnServesEachDistance(String distance, double expected) throws Exception {
    FeatureSchema.Builder feature = Api.feature(2, distance);
    if (distance.equals("quadratic")) {
      feature.addAllMatrix(List.of(1.0, 0.0, 0.0, 1.0));
    }
    api.create(distance, feature);
    api.upsert(distance, List.of(Client.item("a", 3, 4)));

    assertThat(api.nearest(distance, Api.query(6, 8), 1)).containsExactly(Api.hit("a", expected));
  }

  @Test
  void answersAreExactBeforeAndAfterKillingEverything() throws Exception {
    Path pictures = SamplePictures.draw(folder.resolve("pictures"));
    Model photos = addPhotos("photos", pictures);
    Model vectors = new Model(List.of());
    api.create("vectors", Api.feature(DIMENSION, "l2"));
    write(vectors, IntStream.range(0, 6000).mapToObj(i -> "" + i).toList());
    api.awaitSettled("vectors");
    checkVectors(vectors);
    checkPhotos("photos", photos, pictures.resolve("beach-03.png"));

    float[] query = vector();
    List<String> nearest = Lists.transform(vectors.ranking(query).subList(0, 100), Hit::getId);
    api.delete("vectors", nearest);
    nearest.forEach(vectors.items::remove);
    Set<String> inDoubt = killEverythingDuringWrites(vectors);

    // The router comes first, to show that any order will do.
    for (ServiceProcess service : everyService().reversed()) {
      service.launch();
    }
    for (ServiceProcess service : everyService()) {
      service.ready();
    }
    api = lifecycle.add(new Api(router.grpc));
    awaitServing(api);
    Map<String, float[]> stored =
        api.list("vectors", 1000).stream()
            .collect(Collectors.toMap(Item::getId, ClusterTest::vectorOf));
    inDoubt.stream()
        .filter(stored::containsKey)
        .forEach(id -> vectors.items.put(id, stored.get(id)));
    assertThat(stored).containsExactlyInAnyOrderEntriesOf(vectors.items);
    vectors.check(api, "vectors", query(query), query);
    checkVectors(vectors);
    checkPhotos("photos", photos, pictures.resolve("sunset-07.png"));
  }

  /** Returns the ids of the one write that was never acknowledged. */
  private Set<String> killEverythingDuringWrites(Model vectors) throws Exception {
    CountDownLatch acknowledged = new CountDownLatch(40);
    try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
      Future<List<String>> writer =
          thread.submit(
              () -> {
                while (true) {
                  List<String> ids = random.ints(20, 5000, 9000).mapToObj(i -> "" + i).toList();
                  try {
                    write(vectors, ids);
                    acknowledged.countDown();
                  } catch (StatusException e) {
                    return ids;
                  }
                }
              });
      boolean written = acknowledged.await(120, TimeUnit.SECONDS);
      everyService().forEach(ServiceProcess::kill);
      assertThat(written).isTrue();
      return Set.copyOf(writer.get());
    }
  }

  private void write(Model model, List<String> ids) throws Exception {
    List<Item> items = ids.stream().map(id -> Client.item(id, vector())).toList();
    api.upsert("vectors", items);
    items.forEach(item -> model.items.put(item.getId(), vectorOf(item)));
  }

  private static float[] vectorOf(Item item) {
    return Wire.floats(item.getFeatures(0).getVector());
  }

  private void checkVectors(Model model) throws Exception {
    for (Plan plan : EnumSet.complementOf(EnumSet.of(Plan.UNRECOGNIZED, Plan.PLAN_LSH))) {
      float[] vector = vector();
      model.check(api, "vectors", query(vector).toBuilder().setPlan(plan).build(), vector);
    }
  }

  private Model addPhotos(String collection, Path pictures) throws Exception {
    MediaFiles files = new MediaFiles(List.of(pictures));
    api.create(collection, Api.feature(0, "").setExtractor("hsv-histogram"));
    PrintWriter log = new PrintWriter(System.err, true, UTF_8);
    assertThat(
            new FolderSync(api.client, api.client.describe(collection).getCollection(), files)
                .run(4, log, log))
        .isZero();
    api.awaitSettled(collection);
    Model model =
        new Model(
            api.client
                .describe(collection)
                .getCollection()
                .getSchema()
                .getFeatures(0)
                .getMatrixList());
    api.list(collection, 100).forEach(item -> model.items.put(item.getId(), vectorOf(item)));
    assertThat(model.items).hasSameSizeAs(files.files());
    return model;
  }

  private void checkPhotos(String collection, Model model, Path example) throws Exception {
    model.check(
        api,
        collection,
        Query.newBuilder().setMedia(MediaFiles.read(example)).build(),
        model.items.get(example.toRealPath().toString()));
  }

  @Test
  void realPhotosFindTheirKind() throws Exception {
    Path wang = Path.of(System.getProperty("akin.data"), "photos-wang-1000");
    assumeTrue(Files.isDirectory(wang), "the Wang photos are not in " + wang);
    Model model = addPhotos("wang", wang);
    checkPhotos("wang", model, wang.resolve("buses/333.jpg"));

    List<String> ids = List.copyOf(model.items.keySet());
    List<List<Hit>> answers =
        api.batch("wang", Lists.transform(ids, id -> Query.newBuilder().setItemId(id).build()), 10);
    long sameKind =
        IntStream.range(0, ids.size())
            .mapToLong(
                i ->
                    answers.get(i).stream()
                        .filter(
                            hit -> Path.of(hit.getId()).startsWith(Path.of(ids.get(i)).getParent()))
                        .count())
            .sum();
    assertThat(sameKind / 10.0 / ids.size())
        .as("precision at 10; chance is 0.1")
        .isGreaterThan(0.6);
  }

  @Test
  void aDeadNodeFailsSearchesInsteadOfShorteningThem() throws Exception {
    api.create("line", Api.feature(1, "l2"));
    api.upsert("line", OneServer.line(500));
    Api.Neighbors stream = api.new Neighbors("line", query(0));
    stream.next(5);
    ServiceProcess node = nodes.get(1);

    node.kill();
    assertFails(() -> stream.rest(5), Status.Code.UNAVAILABLE, node.grpc.toString());
    assertFails(
        () -> api.nearest("line", query(0), 5), Status.Code.UNAVAILABLE, node.grpc.toString());

    Path data = folder.resolve("node1");
    Files.move(data, folder.resolve("aside"));
    node.restart();
    eventually(
        () ->
            assertFails(
                () -> api.nearest("line", query(0), 5), Status.Code.UNAVAILABLE, "does not hold"));
    node.kill();
    MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
    Files.move(folder.resolve("aside"), data);

    node.restart();
    eventually(() -> assertThat(api.nearest("line", query(0), 1000)).hasSize(500));
  }

  @Test
  void aSecondRouterIsNotFooledByItsCache() throws Exception {
    try (ServiceProcess second = routerOf(nodes.reversed());
        Api other = new Api(second.grpc)) {
      for (float[] vector : List.of(new float[] {1}, new float[] {2}, new float[] {3, 4})) {
        api.create("reborn", Api.feature(vector.length, "l2"));
        api.upsert("reborn", List.of(Client.item("at " + vector[0], vector)));
        assertThat(other.nearest("reborn", query(vector), 5))
            .containsExactly(Api.hit("at " + vector[0], 0));
        api.drop("reborn");
      }
      assertFails(
          () -> other.nearest("reborn", query(3, 4), 5),
          Status.Code.NOT_FOUND,
          "no collection \"reborn\"");
      assertThat(second.terminate()).isZero();
    }
  }

  @Test
  void cancellationAndDeadlinesReachTheShards() throws Exception {
    api.create("slow", Api.feature(DIMENSION, "l2"));
    api.upsert(
        "slow", IntStream.range(0, 30_000).mapToObj(i -> Client.item("" + i, vector())).toList());
    HostAndPort node = nodes.getFirst().http;

    Api.Neighbors stream = api.new Neighbors("slow", query(vector()));
    stream.next(1);
    eventually(() -> assertThat(metric(node, "akin_index_open_streams")).isEqualTo(1));
    stream.call.cancel("enough", null);
    eventually(() -> assertThat(metric(node, "akin_index_open_streams")).isZero());

    int queries = 100_000;
    double before = metric(node, "akin_index_pulls_total");
    BatchSearchRequest hours =
        BatchSearchRequest.newBuilder()
            .setCollection("slow")
            .setK(20_000)
            .addAllQueries(Collections.nCopies(queries, query(vector())))
            .build();
    assertFails(
        () ->
            Client.drain(
                api.client.searches().withDeadlineAfter(Duration.ofSeconds(3)).batchSearch(hours),
                _ -> {}),
        Status.Code.DEADLINE_EXCEEDED);
    eventually(() -> assertThat(metric(node, "akin_index_open_streams")).isZero());
    assertThat(metric(node, "akin_index_pulls_total") - before).isLessThan(queries);
  }

  @Test
  void everyServiceHasHealthReflectionAndMetrics() throws Exception {
    for (ServiceProcess service : everyService()) {
      try (Api direct = new Api(service.grpc)) {
        awaitServing(direct);
        var reflection =
            ServerReflectionGrpc.newBlockingV2Stub(direct.channel).serverReflectionInfo();
        reflection.write(ServerReflectionRequest.newBuilder().setListServices("").build());
        assertThat(reflection.read().getListServicesResponse().getServiceList())
            .extracting(ServiceResponse::getName)
            .anyMatch(name -> name.startsWith("akin."));
        assertThat(
                metric(
                    service.http,
                    "akin_grpc_call_seconds_count{method=\"grpc.health.v1.Health/Check\",code=\"OK\",}"))
            .isPositive();
      }
    }
  }
}
