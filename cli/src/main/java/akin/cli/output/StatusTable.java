package akin.cli.output;

import akin.v1.GetStatusResponse;
import akin.v1.GroupStatus;
import akin.v1.NodeCondition;
import akin.v1.NodeStatus;
import akin.v1.ReplicaCondition;
import akin.v1.ReplicaStatus;
import com.google.common.base.Ascii;
import java.io.PrintWriter;
import java.util.Locale;

/** Prints the cluster's state for people: a line for each node, and one for each replica. */
public final class StatusTable {
  private static final int SHORT_ID = 8;

  private StatusTable() {}

  public static void print(PrintWriter out, GetStatusResponse status) {
    out.printf(
        "%s of %s each.%n%n",
        Text.count(status.getShardsCount(), "shard"), Text.count(status.getReplicas(), "replica"));
    out.printf("%-8s  %-8s  %10s  %s%n", "Node", "State", "Free", "Address");
    for (NodeStatus node : status.getNodesList()) {
      boolean down = node.getCondition() == NodeCondition.NODE_CONDITION_DOWN;
      out.printf(
          "%-8s  %-8s  %10s  %s%n",
          shorten(node.getId()),
          Text.label(node.getCondition()),
          down ? "" : size(node.getFreeBytes()),
          Text.printable(node.getAddress()));
    }
    out.printf("%n%-8s  %-8s  %-8s  %6s  %10s%n", "Shard", "Node", "State", "Lag", "Size");
    print(out, "catalog", status.getCatalog());
    for (int shard = 0; shard < status.getShardsCount(); shard++) {
      print(out, Integer.toString(shard), status.getShards(shard));
    }
  }

  private static void print(PrintWriter out, String name, GroupStatus group) {
    for (ReplicaStatus replica : group.getReplicasList()) {
      boolean down = replica.getCondition() == ReplicaCondition.REPLICA_CONDITION_DOWN;
      out.println(
          "%-8s  %-8s  %-8s  %6s  %10s  %s"
              .formatted(
                  name,
                  shorten(replica.getNode()),
                  Text.label(replica.getCondition()),
                  down ? "" : replica.getLag(),
                  down ? "" : size(replica.getBytes()),
                  Text.printable(replica.getDamage()))
              .stripTrailing());
    }
  }

  private static String shorten(String id) {
    return Ascii.truncate(id, SHORT_ID, "");
  }

  private static String size(long bytes) {
    return String.format(
        Locale.ROOT, "%,.1f %s", bytes / (bytes < 1e9 ? 1e6 : 1e9), bytes < 1e9 ? "MB" : "GB");
  }
}
