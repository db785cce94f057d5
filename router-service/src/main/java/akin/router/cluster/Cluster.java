package akin.router.cluster;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import akin.common.Calls;
import akin.common.Errors;
import akin.common.Limits;
import akin.internal.v1.CatalogServiceGrpc;
import akin.internal.v1.DescribeNodeRequest;
import akin.internal.v1.DescribeNodeResponse;
import akin.internal.v1.FormClusterRequest;
import akin.internal.v1.JoinClusterRequest;
import akin.internal.v1.ShardMap;
import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out how the index nodes at some addresses fit together, and forms a cluster of new ones.
 */
public final class Cluster {
  /*
   * Nodes are known by an id in their data folder, never by address or order. So addresses may be
   * swapped, and a node that has lost its folder is missed, not taken for one with empty shards.
   * Routers that start together propose to the node with the lowest id, whose log picks one proposal.
   */
  private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
  private static final Duration DESCRIBE_TIMEOUT = Duration.ofSeconds(10);

  /** What a peer said of itself, or else why it said nothing. */
  private record Answer(Peer peer, @Nullable DescribeNodeResponse node, String problem) {}

  private final List<Peer> peers;
  private final int wantedShards;
  private final AtomicBoolean suspect = new AtomicBoolean();
  private volatile @Nullable Topology topology;

  /** Takes the number of shards for a new cluster, or 0 for one on each node. */
  public Cluster(List<Peer> peers, int wantedShards) {
    checkArgument(
        wantedShards >= 0 && wantedShards <= Limits.SHARDS,
        "the number of shards must be from 1 to %s",
        Limits.SHARDS);
    this.peers = List.copyOf(peers);
    this.wantedShards = wantedShards;
  }

  /** Returns the topology, asking the nodes if it is not known yet. */
  public Topology topology() {
    Topology known = topology;
    if (known == null) {
      known = discover();
      topology = known;
    }
    return known;
  }

  /**
   * Asks the nodes again if one has been unavailable. The old topology stays until that succeeds,
   * so that calls which need only the other nodes go on.
   */
  public void refresh() {
    if (suspect.getAndSet(false) || topology == null) {
      try {
        topology = discover();
      } catch (StatusRuntimeException e) {
        suspect.set(true);
        throw e;
      }
    }
  }

  private Topology discover() {
    List<Answer> answers = Calls.inParallel(peers, Cluster::describe);
    String silent =
        answers.stream()
            .filter(answer -> answer.node() == null)
            .map(Answer::problem)
            .collect(Collectors.joining("; "));
    SortedMap<String, Peer> byId = new TreeMap<>();
    List<DescribeNodeResponse> nodes = new ArrayList<>();
    for (Answer answer : answers) {
      if (answer.node() != null
          && byId.putIfAbsent(answer.node().getNodeId(), answer.peer()) == null) {
        nodes.add(answer.node());
      }
    }
    List<DescribeNodeResponse> catalogs =
        nodes.stream().filter(DescribeNodeResponse::hasShardMap).toList();
    if (catalogs.size() > 1) {
      throw Errors.of(
          Status.FAILED_PRECONDITION, "the router's index nodes belong to different clusters");
    }
    if (catalogs.size() == 1) {
      return join(catalogs.getFirst().getShardMap(), catalogs.getFirst().getNodeId(), byId, silent);
    }
    if (!silent.isEmpty() || nodes.stream().anyMatch(node -> !node.getClusterId().isEmpty())) {
      throw missing("the catalog", silent);
    }
    ShardMap proposal =
        Topology.layOut(wantedShards > 0 ? wantedShards : byId.size(), List.copyOf(byId.keySet()));
    ShardMap map =
        byId.firstEntry()
            .getValue()
            .call(
                channel ->
                    stub(channel)
                        .formCluster(FormClusterRequest.newBuilder().setShardMap(proposal).build()))
            .getShardMap();
    return join(map, byId.firstKey(), byId, silent);
  }

  private Topology join(ShardMap map, String catalogId, Map<String, Peer> byId, String silent) {
    Map<String, List<String>> shardsByNode = new TreeMap<>(Map.of(catalogId, new ArrayList<>()));
    map.getShardsList()
        .forEach(
            shard ->
                shardsByNode
                    .computeIfAbsent(shard.getNodeIds(0), _ -> new ArrayList<>())
                    .add(shard.getId()));
    Map<String, Node> nodes = new TreeMap<>();
    shardsByNode.forEach(
        (id, shards) -> {
          Peer peer = byId.get(id);
          if (peer == null) {
            throw missing("the shards of node " + id, silent);
          }
          nodes.put(id, new Node(peer, shards, () -> suspect.set(true)));
        });
    JoinClusterRequest request = JoinClusterRequest.newBuilder().setShardMap(map).build();
    Calls.inParallel(
        List.copyOf(nodes.values()),
        node -> node.call(channel -> stub(channel).joinCluster(request)));
    if (wantedShards > 0 && wantedShards != map.getShardsCount()) {
      LOG.warn(
          "The cluster was formed with {} shards and keeps them; --shards {} applies only to a new one",
          map.getShardsCount(),
          wantedShards);
    }
    return new Topology(map, requireNonNull(nodes.get(catalogId)), nodes);
  }

  private static StatusRuntimeException missing(String what, String silent) {
    return silent.isEmpty()
        ? Errors.of(
            Status.UNAVAILABLE,
            "none of the router's index nodes holds %s; check its --index list and the nodes' data folders",
            what)
        : Errors.of(Status.UNAVAILABLE, "%s", silent);
  }

  private static Answer describe(Peer peer) {
    try {
      return new Answer(
          peer,
          peer.call(
              channel ->
                  stub(channel)
                      .withDeadlineAfter(DESCRIBE_TIMEOUT)
                      .describeNode(DescribeNodeRequest.getDefaultInstance())),
          "");
    } catch (StatusRuntimeException e) {
      String problem = Errors.describe(e.getStatus());
      return new Answer(
          peer,
          null,
          e.getStatus().getCode() == Status.Code.UNAVAILABLE
              ? problem
              : peer.name() + " does not answer as one: " + problem);
    }
  }

  private static CatalogServiceGrpc.CatalogServiceBlockingV2Stub stub(Channel channel) {
    return CatalogServiceGrpc.newBlockingV2Stub(channel);
  }
}
