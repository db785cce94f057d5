package akin.router.cluster;

import akin.common.Errors;
import akin.internal.v1.NodeEntry;
import akin.internal.v1.Placement;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.List;

/** One of the nodes that the shard map gives a group, for calls that no other can answer. */
public final class Holder {
  private final Cluster cluster;
  private final NodeEntry node;

  private Holder(Cluster cluster, NodeEntry node) {
    this.cluster = cluster;
    this.node = node;
  }

  public static List<Holder> of(Cluster cluster, Placement group) {
    return cluster.map().getNodesList().stream()
        .filter(node -> group.getNodeIdsList().contains(node.getId()))
        .map(node -> new Holder(cluster, node))
        .toList();
  }

  public String address() {
    return Statuses.address(cluster.roster(), node);
  }

  /** Waits out an election, but not a node that is down. */
  public <R> R call(Peer.Call<R> call) {
    for (Patience patience = new Patience(cluster); ; ) {
      Member member = cluster.roster().nodes().get(node.getId());
      if (member == null || !member.isUp()) {
        throw Errors.of(Status.UNAVAILABLE, "the node is down");
      }
      try {
        return member.peer().call(call);
      } catch (StatusRuntimeException e) {
        patience.bear(e, e.getStatus().getCode() == Status.Code.UNAVAILABLE);
      }
    }
  }
}
