package akin.router;

import akin.router.cluster.Statuses;
import akin.v1.GetStatusResponse;
import akin.v1.GroupStatus;
import akin.v1.NodeCondition;
import akin.v1.NodeStatus;
import akin.v1.ReplicaCondition;
import akin.v1.ReplicaStatus;
import com.google.common.base.Ascii;
import io.prometheus.client.Collector;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.GaugeMetricFamily;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the nodes last told this router, as gauges. A scrape makes no call. */
final class ClusterMetrics extends Collector {
  private final Statuses statuses;

  @Inject
  ClusterMetrics(Statuses statuses, CollectorRegistry registry) {
    this.statuses = statuses;
    registry.register(this);
  }

  @Override
  public List<MetricFamilySamples> collect() {
    GetStatusResponse status = statuses.latest();
    Scrape scrape = new Scrape();
    scrape.wanted.addMetric(List.of(), status.getReplicas());
    status.getNodesList().forEach(scrape::add);
    if (status.getShardsCount() > 0) {
      scrape.add("catalog", status.getCatalog());
    }
    for (int shard = 0; shard < status.getShardsCount(); shard++) {
      scrape.add(Integer.toString(shard), status.getShards(shard));
    }
    return scrape.families;
  }

  /** Nodes are labelled with their id too, as a new one may have the address of a lost one. */
  private static final class Scrape {
    final List<MetricFamilySamples> families = new ArrayList<>();
    final Map<String, String> addresses = new HashMap<>();
    final GaugeMetricFamily wanted =
        gauge("wanted_replicas", "The copies that each shard should have; 0 without a cluster.");
    final GaugeMetricFamily nodes =
        gauge("node_state", "1 for the state that a node is in.", "node", "address", "state");
    final GaugeMetricFamily replicas =
        gauge("replicas", "A shard's replicas in each state.", "shard", "state");
    final GaugeMetricFamily leader =
        gauge("replica_leader", "1 for a replica that leads.", "shard", "node", "address");
    final GaugeMetricFamily lag =
        gauge("replica_lag_entries", "Committed entries to apply.", "shard", "node", "address");
    final GaugeMetricFamily bytes =
        gauge("replica_bytes", "A replica's files, without its log.", "shard", "node", "address");

    private GaugeMetricFamily gauge(String name, String help, String... labels) {
      GaugeMetricFamily family =
          new GaugeMetricFamily("akin_cluster_" + name, help, List.of(labels));
      families.add(family);
      return family;
    }

    void add(NodeStatus node) {
      addresses.put(node.getId(), node.getAddress());
      for (NodeCondition state :
          EnumSet.complementOf(
              EnumSet.of(NodeCondition.NODE_CONDITION_UNSPECIFIED, NodeCondition.UNRECOGNIZED))) {
        nodes.addMetric(
            List.of(node.getId(), node.getAddress(), label(state)),
            node.getCondition() == state ? 1 : 0);
      }
    }

    void add(String shard, GroupStatus group) {
      List<ReplicaStatus> all = group.getReplicasList();
      for (ReplicaCondition state :
          EnumSet.complementOf(
              EnumSet.of(
                  ReplicaCondition.REPLICA_CONDITION_UNSPECIFIED, ReplicaCondition.UNRECOGNIZED))) {
        replicas.addMetric(
            List.of(shard, label(state)),
            (double) all.stream().filter(replica -> replica.getCondition() == state).count());
      }
      for (ReplicaStatus replica : all) {
        // Of one that is down nothing is known, and a lag of 0 would say otherwise.
        if (replica.getCondition() != ReplicaCondition.REPLICA_CONDITION_DOWN) {
          List<String> labels =
              List.of(shard, replica.getNode(), addresses.getOrDefault(replica.getNode(), ""));
          leader.addMetric(
              labels, replica.getCondition() == ReplicaCondition.REPLICA_CONDITION_LEADER ? 1 : 0);
          lag.addMetric(labels, (double) replica.getLag());
          bytes.addMetric(labels, (double) replica.getBytes());
        }
      }
    }

    private static String label(Enum<?> state) {
      return Ascii.toLowerCase(state.name().substring(state.name().lastIndexOf('_') + 1));
    }
  }
}
