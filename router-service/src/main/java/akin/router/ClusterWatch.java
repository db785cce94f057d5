package akin.router;

import akin.common.Errors;
import akin.common.Lifecycle;
import akin.router.cluster.Cluster;
import io.grpc.StatusRuntimeException;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.protobuf.services.HealthStatusManager;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks for the index nodes in the background, so that services may start and move in any order.
 */
final class ClusterWatch {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterWatch.class);
  private static final Duration PERIOD = Duration.ofMillis(250);

  /** An election, or a start, is over within this many looks and needs no word. */
  private static final int QUIET_LOOKS = 16;

  private final Cluster cluster;
  private final HealthStatusManager health;
  private String lastProblem = "";
  private int failures;

  @Inject
  ClusterWatch(Cluster cluster, HealthStatusManager health, Lifecycle lifecycle) {
    this.cluster = cluster;
    this.health = health;
    health.setStatus(HealthStatusManager.SERVICE_NAME_ALL_SERVICES, ServingStatus.NOT_SERVING);
    look();
    ScheduledExecutorService timer =
        Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("akin-cluster-watch").daemon().factory());
    var _ =
        timer.scheduleWithFixedDelay(
            this::look, PERIOD.toMillis(), PERIOD.toMillis(), TimeUnit.MILLISECONDS);
    lifecycle.add(timer::shutdownNow);
  }

  /** A router stays healthy once it has found the cluster: another would fare no better. */
  private void look() {
    try {
      cluster.refresh();
      health.setStatus(HealthStatusManager.SERVICE_NAME_ALL_SERVICES, ServingStatus.SERVING);
      lastProblem = "";
      failures = 0;
    } catch (StatusRuntimeException e) {
      String problem = Errors.describe(e.getStatus());
      if (++failures > QUIET_LOOKS && !problem.equals(lastProblem)) {
        LOG.warn("Waiting for the cluster: {}", problem);
        lastProblem = problem;
      }
    }
  }
}
