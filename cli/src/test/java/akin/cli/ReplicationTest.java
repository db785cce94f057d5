package akin.cli;

import static akin.cli.Checks.assertFails;
import static akin.cli.Checks.eventually;
import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Lifecycle;
import akin.common.ListenSettings;
import akin.common.ServiceHost;
import akin.common.Wire;
import akin.index.IndexModule;
import akin.internal.v1.CatalogServiceGrpc;
import akin.internal.v1.FindCollectionRequest;
import akin.internal.v1.ItemIds;
import akin.internal.v1.Placement;
import akin.internal.v1.ShardCommand;
import akin.internal.v1.ShardServiceGrpc;
import akin.internal.v1.WriteId;
import akin.internal.v1.WriteRequest;
import akin.internal.v1.WriteResponse;
import akin.router.RouterModule;
import akin.router.cluster.Cluster;
import akin.router.cluster.Peer;
import akin.v1.GetStatusRequest;
import akin.v1.GetStatusResponse;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.Leniency;
import akin.v1.NextNeighborsRequest;
import akin.v1.SearchRequest;
import akin.v1.SearchResponse;
import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import com.google.common.primitives.Floats;
import io.grpc.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Index nodes that stop, return, join and leave, behind real sockets. */
@Timeout(300)
class ReplicationTest {
  private static final String NAME = "points";

  @TempDir Path folder;
  private final Lifecycle lifecycle = new Lifecycle();
  private final SplittableRandom random = new SplittableRandom(6);
  private final Model model = new Model(List.of());
  private final List<ServiceHost> hosts = new ArrayList<>();
  private final List<HostAndPort> nodes = new ArrayList<>();
  private Cluster cluster;
  private HostAndPort router;
  private Api api;

  @AfterEach
  void stop() {
    lifecycle.close();
    hosts.forEach(ServiceHost::close);
  }

  private void form(int count, int shards, int replicas) throws Exception {
    while (nodes.size() < count) {
      start(nodes.size());
    }
    ServiceHost host = lifecycle.add(new ServiceHost());
    cluster =
        new Cluster(
            Lists.transform(nodes, HostAndPort::toString),
            address -> new Peer(address, host.connect(HostAndPort.fromString(address))),
            new Cluster.Layout(shards, replicas));
    router = host.listen(new RouterModule(cluster, null), Checks.ANY_PORTS).grpc();
    api = lifecycle.add(new Api(router));
    api.create(NAME, Api.feature(8, "l2"));
    write(0, 2000);
  }

  /** A node that returns has its old port. */
  private void start(int node) throws IOException {
    boolean fresh = node == nodes.size();
    ServiceHost host = new ServiceHost();
    ListenSettings port =
        new ListenSettings(
            InetAddress.getLoopbackAddress(), fresh ? 0 : nodes.get(node).getPort(), 0, false);
    HostAndPort address =
        host.listen(new IndexModule(folder.resolve("node" + node), ""), port).grpc();
    if (fresh) {
      hosts.add(host);
      nodes.add(address);
    }
    hosts.set(node, host);
  }

  /** Small integers: there are many ties, and the model's sums are exact. */
  private float[] vector() {
    return Floats.toArray(random.ints(8, 0, 5).boxed().toList());
  }

  private void write(int from, int to) throws Exception {
    List<Item> items =
        IntStream.range(from, to).mapToObj(i -> Client.item("" + i, vector())).toList();
    api.upsert(NAME, items);
    items.forEach(
        item -> model.items.put(item.getId(), Wire.floats(item.getFeatures(0).getVector())));
  }

  /** Successive searches go to each replica in turn. */
  private void check() throws Exception {
    for (int turn = 0; turn < 7; turn++) {
      float[] vector = vector();
      assertThat(api.nearest(NAME, Api.query(vector), 5000)).isEqualTo(model.ranking(vector));
    }
  }

  private String akin(Object... words) {
    return ok(run(words));
  }

  private Run run(Object... words) {
    return Run.of(Stream.concat(Arrays.stream(words), Stream.of("--server", router)).toArray());
  }

  private void awaitHealthy() throws Exception {
    eventually(
        () -> assertThat(akin("status")).doesNotContain("down", "behind", "damaged", "leaving"));
  }

  private List<Path> segments(int node) throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("node" + node))) {
      return files.filter(file -> file.toString().endsWith(".segment")).toList();
    }
  }

  @Test
  void eachNodeMayStopInTurnAndNeverServesWhatItMissed() throws Exception {
    form(3, 3, 0);
    assertThat(akin("status")).startsWith("3 shards of 3 replicas each.");
    for (int node = 0; node < 3; node++) {
      hosts.get(node).close();
      List<String> doomed = List.copyOf(model.items.keySet()).subList(0, 100);
      api.delete(NAME, doomed);
      doomed.forEach(model.items::remove);
      write(1900, 2100);
      api.create("made-without-" + node, Api.feature(1, "l2"));
      check();
      assertThat(akin("status")).contains("down");
      start(node);
      check();
      awaitHealthy();
      check();
    }
  }

  @Test
  void aStreamWhoseNodeStopsGoesOnExactly() throws Exception {
    form(3, 3, 3);
    awaitHealthy();
    float[] vector = vector();
    var call = api.client.searches().nextNeighbors();
    List<Hit> hits = new ArrayList<>();
    call.write(
        NextNeighborsRequest.newBuilder()
            .setCollection(NAME)
            .setQuery(Api.query(vector))
            .setCount(10)
            .build());
    hits.addAll(call.read().getHitsList());
    hosts.get(1).close();
    call.write(NextNeighborsRequest.newBuilder().setCount(5000).build());
    Client.drain(call, run -> hits.addAll(run.getHitsList()));
    assertThat(hits).isEqualTo(model.ranking(vector));
  }

  @Test
  void aMinorityAnswersOnlyOnRequestAndSaysSo() throws Exception {
    form(3, 2, 3);
    awaitHealthy();
    check();
    hosts.get(0).close();
    hosts.get(1).close();
    assertThat(akin("search", NAME, "--vector", "0,0,0,0,0,0,0,0", "--stale", "--json"))
        .contains("\"stale\":true");
    assertFails(() -> api.nearest(NAME, Api.query(vector()), 1), Status.Code.UNAVAILABLE);
  }

  @Test
  void aPartialAnswerNamesItsMissingShards() throws Exception {
    form(3, 3, 1);
    check();
    GetStatusResponse status =
        api.client.cluster().getStatus(GetStatusRequest.getDefaultInstance());
    hosts.get(nodes.indexOf(HostAndPort.fromString(status.getNodes(2).getAddress()))).close();
    float[] vector = vector();
    assertFails(() -> api.nearest(NAME, Api.query(vector), 1), Status.Code.UNAVAILABLE);

    SearchResponse answer =
        api.client
            .searches()
            .search(
                SearchRequest.newBuilder()
                    .setCollection(NAME)
                    .setQuery(Api.query(vector))
                    .setK(50)
                    .setLeniency(Leniency.newBuilder().setPartial(true))
                    .build())
            .read();

    assertThat(answer.getExact()).isFalse();
    assertThat(answer.getMissingShardsList()).containsExactly(2);
    assertThat(answer.getHitsList())
        .isEqualTo(
            model.ranking(vector).stream()
                .filter(hit -> !cluster.shardOf(hit.getId()).equals(cluster.shards().get(2)))
                .limit(50)
                .toList());
    assertThat(akin("search", NAME, "--vector", "0,0,0,0,0,0,0,0", "--partial"))
        .contains("Partial: shard 2 did not answer.");
  }

  @Test
  void nodesJoinAndLeaveUnderWritesAndAnswersStayTheSame() throws Exception {
    form(3, 4, 3);
    // The new replicas then start from copies of segments.
    eventually(
        () ->
            assertThat(IntStream.range(0, 3).boxed())
                .allSatisfy(node -> assertThat(segments(node)).hasSizeGreaterThanOrEqualTo(4)));
    start(3);
    try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
      Future<String> moves =
          thread.submit(
              () -> akin("node", "add", nodes.get(3)) + akin("node", "drain", nodes.get(0)));
      while (!moves.isDone()) {
        write(1950, 2050);
        check();
      }
      assertThat(moves.get()).contains("Added", "Drained");
    }
    assertThat(segments(0)).isEmpty();
    eventually(() -> assertThat(segments(3)).hasSizeGreaterThanOrEqualTo(4));
    assertRefused(run("node", "drain", nodes.get(1)), "3 replicas need as many index nodes");
    hosts.get(0).close();
    hosts.get(1).close();
    write(0, 10);
    check();
  }

  @Test
  void oneReplicaBecomesThreeAndANodeThatIsLostForGoodIsReplaced() throws Exception {
    form(3, 2, 1);
    akin("node", "rebalance", "--replicas", 3);
    hosts.get(0).close();
    check();
    start(3);
    akin("node", "add", nodes.get(3));
    akin("node", "drain", nodes.get(0));
    hosts.get(1).close();
    write(0, 10);
    check();
  }

  @Test
  void aReplicaWithAFlippedByteRebuildsItselfFromAPeer() throws Exception {
    form(3, 1, 3);
    eventually(() -> assertThat(segments(0)).isNotEmpty());
    api.awaitSettled(NAME);
    hosts.get(0).close();
    List<Path> damaged = segments(0);
    for (Path file : damaged) {
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length / 2] ^= 1;
      Files.write(file, bytes);
    }
    write(1990, 2010);
    start(0);
    check();
    awaitHealthy();
    assertThat(segments(0)).isNotEmpty().doesNotContainAnyElementsOf(damaged);
    hosts.get(1).close();
    check();
  }

  @Test
  void aWriteThatIsRepeatedAtANewLeaderAppliesOnce() throws Exception {
    form(3, 1, 3);
    awaitHealthy();
    long collection =
        cluster
            .read(
                cluster.catalog(),
                channel ->
                    CatalogServiceGrpc.newBlockingV2Stub(channel)
                        .findCollection(FindCollectionRequest.newBuilder().setName(NAME).build()))
            .getEntry()
            .getId();
    Placement shard = cluster.shards().getFirst();
    WriteRequest delete =
        WriteRequest.newBuilder()
            .setShardId(shard.getId())
            .setWriteId(WriteId.newBuilder().setClient(UUID.randomUUID().toString()).setNumber(1))
            .setCommand(
                ShardCommand.newBuilder()
                    .setCollectionId(collection)
                    .setDelete(ItemIds.newBuilder().addIds("7")))
            .build();
    Cluster.Change<WriteResponse> attempt =
        (channel, _) -> ShardServiceGrpc.newBlockingV2Stub(channel).write(delete);
    String leader = cluster.write(shard, (channel, _) -> channel.authority());
    assertThat(cluster.write(shard, attempt).getOutcome().getCount()).isOne();
    write(7, 8);
    hosts.get(nodes.indexOf(HostAndPort.fromString(leader))).close();

    assertThat(cluster.write(shard, attempt).getOutcome().getCount()).isOne();

    check();
  }
}
