package akin.router.cluster;

import akin.common.ShardMaps;
import akin.internal.v1.NodeEntry;
import akin.internal.v1.Placement;
import akin.internal.v1.ReplicaReport;
import akin.internal.v1.ShardMap;
import akin.v1.GetStatusResponse;
import akin.v1.GroupStatus;
import akin.v1.NodeCondition;
import akin.v1.NodeStatus;
import akin.v1.ReplicaCondition;
import akin.v1.ReplicaStatus;
import com.google.common.collect.Maps;
import jakarta.inject.Inject;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Describes the cluster for its operator. */
public final class Statuses {
  private final Cluster cluster;

  @Inject
  Statuses(Cluster cluster) {
    this.cluster = cluster;
  }

  static String address(Roster roster, NodeEntry node) {
    Member member = roster.nodes().get(node.getId());
    return member != null ? member.address : node.getAddress();
  }

  /** Asks the nodes first. */
  public GetStatusResponse fresh() {
    var _ = cluster.map();
    cluster.greetAll().join();
    return latest();
  }

  /** Tells what the nodes last said. */
  public GetStatusResponse latest() {
    ShardMap map = cluster.roster().map();
    Map<String, Member> members = cluster.roster().nodes();
    GetStatusResponse.Builder status =
        GetStatusResponse.newBuilder().setReplicas(map.getReplicas());
    for (NodeEntry node : map.getNodesList()) {
      Member member = members.get(node.getId());
      status.addNodes(
          member == null || !member.isUp()
              ? NodeStatus.newBuilder()
                  .setId(node.getId())
                  .setAddress(address(cluster.roster(), node))
                  .setCondition(NodeCondition.NODE_CONDITION_DOWN)
              : node(member)
                  .setCondition(
                      node.getDraining()
                          ? NodeCondition.NODE_CONDITION_DRAINING
                          : NodeCondition.NODE_CONDITION_UP));
    }
    members.values().stream()
        .filter(member -> member.isUp() && !ShardMaps.lists(map, member.nodeId()))
        .forEach(
            member ->
                status.addNodes(node(member).setCondition(NodeCondition.NODE_CONDITION_SPARE)));
    map.getShardsList().forEach(shard -> status.addShards(group(shard, members)));
    return status.setCatalog(group(map.getCatalog(), members)).build();
  }

  private static NodeStatus.Builder node(Member member) {
    return NodeStatus.newBuilder()
        .setId(member.nodeId())
        .setAddress(member.address)
        .setFreeBytes(member.report().getFreeBytes());
  }

  private static GroupStatus group(Placement group, Map<String, Member> members) {
    Map<String, Member> up = Maps.filterValues(members, Member::isUp);
    Set<String> nodes = new LinkedHashSet<>(group.getNodeIdsList());
    nodes.addAll(
        Maps.filterValues(up, member -> member.report().containsReplicas(group.getId())).keySet());
    long committed =
        up.values().stream()
            .mapToLong(member -> Holders.standing(member, group).getCommitted())
            .max()
            .orElse(0);
    GroupStatus.Builder status = GroupStatus.newBuilder();
    for (String node : nodes) {
      ReplicaStatus.Builder replica =
          status
              .addReplicasBuilder()
              .setNode(node)
              .setCondition(ReplicaCondition.REPLICA_CONDITION_DOWN);
      Member member = up.get(node);
      if (member != null) {
        ReplicaReport report =
            member.report().getReplicasOrDefault(group.getId(), ReplicaReport.getDefaultInstance());
        replica
            .setCondition(condition(report, group.getNodeIdsList().contains(node)))
            .setLag(Math.max(0, committed - report.getReached()))
            .setBytes(report.getBytes())
            .setDamage(report.getDamage());
      }
    }
    return status.build();
  }

  private static ReplicaCondition condition(ReplicaReport report, boolean wanted) {
    if (!report.getDamage().isEmpty()) {
      return ReplicaCondition.REPLICA_CONDITION_DAMAGED;
    }
    if (!wanted) {
      return ReplicaCondition.REPLICA_CONDITION_LEAVING;
    }
    if (!report.getCurrent()) {
      return ReplicaCondition.REPLICA_CONDITION_BEHIND;
    }
    return report.getStanding().getLeads()
        ? ReplicaCondition.REPLICA_CONDITION_LEADER
        : ReplicaCondition.REPLICA_CONDITION_FOLLOWER;
  }
}
