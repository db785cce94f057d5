package akin.index;

import akin.common.Lifecycle;
import akin.common.ShardMaps;
import akin.index.raft.Group;
import akin.internal.v1.NodeState;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.protobuf.services.HealthStatusManager;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Tells, under the health service name "current", whether the cluster can count on this node while
 * another is stopped. Peers and routers call it regardless, or no cluster could start.
 */
final class Readiness {
  private static final String NAME = "current";
  private static final Duration PERIOD = Duration.ofMillis(250);

  private final Replicas replicas;
  private final DataFolder folder;

  @Inject
  Readiness(Replicas replicas, DataFolder folder, HealthStatusManager health, Lifecycle lifecycle) {
    this.replicas = replicas;
    this.folder = folder;
    Runnable report =
        () ->
            health.setStatus(NAME, isCurrent() ? ServingStatus.SERVING : ServingStatus.NOT_SERVING);
    report.run();
    ScheduledExecutorService timer =
        Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("akin-readiness").daemon().factory());
    var _ = timer.scheduleWithFixedDelay(report, 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
    lifecycle.addFarewell(timer);
  }

  /** A node without a map may be one that has lost its disk, and so stands in for nobody. */
  private boolean isCurrent() {
    NodeState node = folder.state();
    return node.hasShardMap()
        && ShardMaps.groups(node.getShardMap()).stream()
            .filter(group -> group.getNodeIdsList().contains(node.getNodeId()))
            .allMatch(
                group ->
                    replicas.raft().find(group.getId()).filter(Readiness::isSound).isPresent());
  }

  private static boolean isSound(Group group) {
    return group.isCurrent() && group.isCaughtUp() && group.replica().damage().isEmpty();
  }
}
