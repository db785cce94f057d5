package akin.router.cluster;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.internal.v1.CatalogCommand;
import akin.internal.v1.CatalogServiceGrpc;
import akin.internal.v1.ChangeCatalogRequest;
import akin.internal.v1.NodeEntry;
import akin.internal.v1.ShardMap;
import com.google.common.net.HostAndPort;
import io.grpc.Context;
import io.grpc.Status;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Changes the shard map, and waits until the nodes have followed it. */
public final class Rearrangements {
  private static final Duration POLL = Duration.ofMillis(200);

  private final Cluster cluster;
  private final Roster roster;

  @Inject
  Rearrangements(Cluster cluster) {
    this.cluster = cluster;
    this.roster = cluster.roster();
  }

  public void add(String address) throws InterruptedException {
    ShardMap known = cluster.map();
    if (known.getNodesList().stream().anyMatch(node -> node.getAddress().isEmpty())) {
      throw Errors.of(
          Status.FAILED_PRECONDITION,
          "\"akin serve\" cannot take more nodes; run its data folder with \"akin index\" and a router");
    }
    Member member =
        roster.at(
            Errors.blamingInput(
                () -> HostAndPort.fromString(address).withDefaultPort(7410).toString()));
    roster.greet(member, known);
    if (!member.isUp()) {
      roster.forget(member);
      throw Errors.of(Status.FAILED_PRECONDITION, "%s", member.problem());
    }
    if (!Set.of("", known.getClusterId()).contains(member.report().getClusterId())) {
      roster.forget(member);
      throw Errors.of(
          Status.FAILED_PRECONDITION,
          "%s belongs to another cluster; start it with a new data folder",
          member.peer().name());
    }
    change(map -> without(map, member.nodeId()).addNodes(Roster.entry(member)));
  }

  public void drain(String name) throws InterruptedException {
    List<NodeEntry> named =
        cluster.map().getNodesList().stream()
            .filter(
                node ->
                    (!name.isEmpty() && node.getId().startsWith(name))
                        || Statuses.address(roster, node).equals(name))
            .toList();
    if (named.size() != 1) {
      throw invalid(
          "%s names %d nodes; give an id or an address that the status shows",
          Errors.quote(name), named.size());
    }
    NodeEntry node = named.getFirst();
    change(map -> without(map, node.getId()).addNodes(node.toBuilder().setDraining(true)));
    change(map -> without(map, node.getId()));
  }

  public void rebalance(int replicas) throws InterruptedException {
    var _ = Errors.blamingInput(() -> new Cluster.Layout(0, replicas));
    change(map -> replicas == 0 ? map : map.setReplicas(replicas));
  }

  private static ShardMap.Builder without(ShardMap.Builder map, String nodeId) {
    List<NodeEntry> others =
        map.getNodesList().stream().filter(node -> !node.getId().equals(nodeId)).toList();
    return map.clearNodes().addAllNodes(others);
  }

  private void change(UnaryOperator<ShardMap.Builder> edit) throws InterruptedException {
    while (!propose(edit)) {
      pause();
    }
    do {
      pause();
    } while (!cluster.holders().isSettled());
  }

  /** Fails if another router has changed the map meanwhile. */
  private boolean propose(UnaryOperator<ShardMap.Builder> edit) {
    ShardMap.Builder map = cluster.map().toBuilder();
    map.getNodesBuilderList()
        .forEach(node -> node.setAddress(Statuses.address(roster, node.build())));
    ShardMap next = Placements.balance(edit.apply(map)).setVersion(map.getVersion() + 1).build();
    ChangeCatalogRequest.Builder request =
        ChangeCatalogRequest.newBuilder().setCommand(CatalogCommand.newBuilder().setPlace(next));
    boolean changed =
        cluster
            .write(
                cluster.catalog(),
                (channel, id) ->
                    CatalogServiceGrpc.newBlockingV2Stub(channel)
                        .changeCatalog(request.setWriteId(id).build()))
            .getOutcome()
            .getChanged();
    if (changed) {
      roster.learn(next);
    }
    return changed;
  }

  private void pause() throws InterruptedException {
    Errors.throwIfCancelled(Context.current());
    Thread.sleep(POLL);
    cluster.greetAll().join();
  }
}
