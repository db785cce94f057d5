package akin.router.cluster;

import akin.common.Errors;
import com.google.common.util.concurrent.Uninterruptibles;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How long one call goes on trying other replicas. */
final class Patience {
  /** Several elections fit in this. */
  static final Duration FAILOVER = Duration.ofSeconds(10);

  private static final long LONGEST_PAUSE_MILLIS = 200;

  private final long start = System.nanoTime();
  private final Cluster cluster;
  private long failedAt;
  private int failures;

  Patience(Cluster cluster) {
    this.cluster = cluster;
  }

  static boolean mayPassElsewhere(StatusRuntimeException failure) {
    Status.Code code = failure.getStatus().getCode();
    return code == Status.Code.UNAVAILABLE || code == Status.Code.DATA_LOSS;
  }

  /** Returns 0 in the first attempt. */
  long ageMillis() {
    return failures == 0 ? 0 : 1 + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
  }

  /** Returns when it is time to try again, or throws the failure. */
  void bear(StatusRuntimeException failure, boolean hasAlternatives) {
    failedAt = failures == 0 ? System.nanoTime() : failedAt;
    if (failure.getStatus().getCode() == Status.Code.ABORTED) {
      throw Errors.of(Status.UNAVAILABLE, "%s", Errors.describe(failure.getStatus()));
    }
    if (!hasAlternatives
        || !mayPassElsewhere(failure)
        || System.nanoTime() - failedAt > FAILOVER.toNanos()) {
      throw failure;
    }
    Errors.throwIfCancelled(Context.current());
    if (failures++ > 0) {
      var _ = cluster.greetAll();
      Uninterruptibles.sleepUninterruptibly(
          Duration.ofMillis(Math.min(LONGEST_PAUSE_MILLIS, 10L * failures * failures)));
    }
  }
}
