package akin.router.cluster;

import akin.common.Errors;
import akin.common.ShardMaps;
import akin.internal.v1.GreetRequest;
import akin.internal.v1.GreetResponse;
import akin.internal.v1.NodeEntry;
import akin.internal.v1.ShardMap;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The index nodes that a router knows of, and the newest shard map among them. */
final class Roster {
  /*
   * Nodes are known by an id in their data folder, never by address or order. So addresses may be
   * swapped, and a node that has lost its folder is missed, not taken for one with empty shards.
   * Routers that start together propose to the node with the lowest id, which keeps the first map.
   */
  private static final Logger LOG = LoggerFactory.getLogger(Roster.class);

  private final Map<String, Member> members = new ConcurrentSkipListMap<>();
  private final Set<String> seeds;
  private final Function<String, Peer> dialer;
  private final Cluster.Layout layout;
  private final Runnable onNews;
  private volatile ShardMap map = ShardMap.getDefaultInstance();

  Roster(
      List<String> seeds, Function<String, Peer> dialer, Cluster.Layout layout, Runnable onNews) {
    this.seeds = Set.copyOf(seeds);
    this.dialer = dialer;
    this.layout = layout;
    this.onNews = onNews;
    seeds.forEach(this::at);
  }

  ShardMap map() {
    return map;
  }

  Member at(String address) {
    return members.computeIfAbsent(address, _ -> new Member(address, dialer));
  }

  /** Stops looking at an address, unless the router was given it. */
  void forget(Member member) {
    if (!seeds.contains(member.address) && members.remove(member.address, member)) {
      member.close();
    }
  }

  /** Returns one member for each node that has ever answered, by id. */
  SortedMap<String, Member> nodes() {
    SortedMap<String, Member> nodes = new TreeMap<>();
    members
        .values()
        .forEach(
            member ->
                nodes.merge(member.nodeId(), member, (one, other) -> one.isUp() ? one : other));
    nodes.remove("");
    return nodes;
  }

  /** A lone copy that has never moved has nowhere else to be. */
  boolean hasAlternatives() {
    return map.getReplicas() > 1 || map.getVersion() > 1;
  }

  /** Greets the members that are not still being greeted. */
  CompletableFuture<?> greetAll() {
    return CompletableFuture.allOf(
        members.values().stream()
            .map(member -> member.unlessBusy(() -> greet(member, map)))
            .toArray(CompletableFuture<?>[]::new));
  }

  void greet(Member member, ShardMap offered) {
    GreetRequest.Builder request = GreetRequest.newBuilder().setVersion(map.getVersion());
    GreetResponse last = member.report();
    if (last.getVersion() < offered.getVersion()) {
      request.setShardMap(offered);
    }
    if (last.getClusterId().equals(offered.getClusterId())
        || ShardMaps.lists(offered, member.nodeId())) {
      nodes()
          .forEach(
              (id, node) -> {
                String advertised = node.report().getAdvertised();
                if (node.isUp() && ShardMaps.lists(offered, id)) {
                  request.putAddresses(id, advertised.isEmpty() ? node.address : advertised);
                }
              });
    }
    member.greet(request.build(), map.getReplicas() > 1);
    if (map.getVersion() > 0) {
      learn(member.report().getShardMap());
    }
    onNews.run();
  }

  /** Takes a map if it is a newer one of the same cluster, and looks for the nodes in it. */
  synchronized void learn(ShardMap other) {
    if (other.getVersion() > map.getVersion()
        && (map.getVersion() == 0 || other.getClusterId().equals(map.getClusterId()))) {
      map = other;
      Set<String> wanted = new HashSet<>();
      for (NodeEntry node : other.getNodesList()) {
        Member known = nodes().get(node.getId());
        wanted.add(known != null && known.isUp() ? known.address : node.getAddress());
      }
      // The node of "akin serve" has no address.
      wanted.stream().filter(address -> !address.isEmpty()).forEach(this::at);
      members.values().stream()
          .filter(member -> !wanted.contains(member.address))
          .forEach(this::forget);
    }
  }

  /** Finds the cluster of the nodes or, if all answer and none has one, forms it. */
  void discover() {
    greetAll().join();
    List<GreetResponse> joined =
        nodes().values().stream().map(Member::report).filter(GreetResponse::hasShardMap).toList();
    if (joined.stream().map(GreetResponse::getClusterId).distinct().count() > 1) {
      throw Errors.of(
          Status.FAILED_PRECONDITION, "the router's index nodes belong to different clusters");
    }
    joined.forEach(report -> learn(report.getShardMap()));
    if (map.getVersion() == 0) {
      form();
    }
    if ((layout.shards() > 0 && layout.shards() != map.getShardsCount())
        || (layout.replicas() > 0 && layout.replicas() != map.getReplicas())) {
      LOG.warn(
          "The cluster has {} shards of {} replicas and keeps them; --shards and --replicas apply only to a new one",
          map.getShardsCount(),
          map.getReplicas());
    }
    // The first round finds the nodes of the map and tells them of it, and the second of each
    // other.
    greetAll().join();
    greetAll().join();
  }

  private void form() {
    if (!members.values().stream().allMatch(Member::isUp)) {
      throw missing("the catalog");
    }
    List<NodeEntry> nodes = nodes().values().stream().map(Roster::entry).toList();
    int replicas = layout.replicas() > 0 ? layout.replicas() : nodes.size() >= 3 ? 3 : 1;
    Member first = nodes().firstEntry().getValue();
    greet(
        first,
        Placements.layOut(layout.shards() > 0 ? layout.shards() : nodes.size(), replicas, nodes));
    learn(first.report().getShardMap());
    if (map.getVersion() == 0) {
      throw missing("the catalog");
    }
  }

  static NodeEntry entry(Member member) {
    return NodeEntry.newBuilder().setId(member.nodeId()).setAddress(member.address).build();
  }

  /** Says which members do not answer, and why. */
  String silence() {
    return members.values().stream()
        .filter(member -> !member.isUp())
        .map(Member::problem)
        .collect(Collectors.joining("; "));
  }

  StatusRuntimeException missing(String what) {
    String silent = silence();
    return silent.isEmpty()
        ? Errors.of(
            Status.UNAVAILABLE,
            "none of the router's index nodes holds %s; check its --index list and the nodes' data folders",
            what)
        : Errors.of(Status.UNAVAILABLE, "%s", silent);
  }
}
