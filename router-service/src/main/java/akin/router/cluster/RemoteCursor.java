package akin.router.cluster;

import static java.util.Objects.requireNonNull;

import akin.common.Wire;
import akin.engine.search.Cutoff;
import akin.engine.search.Neighbor;
import akin.engine.search.NeighborBlock;
import akin.engine.search.RankingCursor;
import akin.internal.v1.Pull;
import akin.internal.v1.Run;
import akin.v1.Hit;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over one node's items. The node sends them in order, so the last one bounds the rest.
 */
final class RemoteCursor implements RankingCursor {
  private final NodeStream stream;
  private final Runnable flushAll;
  private final RemoteQuery query;
  private final DoubleConsumer onSkip;
  private int wanted;
  private @Nullable Neighbor last;
  private @Nullable CompletableFuture<Run> pending;
  private double lowerBound = Double.NEGATIVE_INFINITY;

  /**
   * Queues the first pull.
   *
   * @param share the fraction of the cluster's items that the node is expected to hold
   */
  RemoteCursor(
      NodeStream stream,
      Runnable flushAll,
      RemoteQuery query,
      DoubleConsumer onSkip,
      @Nullable Neighbor after,
      Cutoff cutoff,
      int wanted,
      double share) {
    this.stream = stream;
    this.flushAll = flushAll;
    this.query = query;
    this.onSkip = onSkip;
    this.last = after;
    this.wanted = wanted;
    // A second pull would start after a key, and never return to what an approximate one skipped.
    this.pending = pull(cutoff, query.approximation() != null ? wanted : likelyPart(wanted, share));
  }

  /**
   * Ids are hashed, so the node's part of the answer is binomial. With four standard deviations to
   * spare, one round trip nearly always does.
   */
  private static int likelyPart(int wanted, double share) {
    double margin = 4 * Math.sqrt(wanted * share * (1 - share)) + 1;
    return (int) Math.min(wanted, Math.ceil(wanted * share + margin));
  }

  private CompletableFuture<Run> pull(Cutoff cutoff, int credit) {
    Pull.Builder pull =
        Pull.newBuilder()
            .setVector(query.vector())
            .setPlan(query.plan())
            .setCutoff(Wire.key(cutoff))
            .setCredit(query.excludedId().isEmpty() ? credit : credit + 1);
    if (last != null) {
      pull.setAfter(Wire.hit(last));
    }
    if (query.approximation() != null) {
      pull.setApproximation(query.approximation());
    }
    return stream.pull(pull.build());
  }

  @Override
  public double lowerBound() {
    return lowerBound;
  }

  @Override
  public void advance(Cutoff cutoff, NeighborBlock out) {
    if (pending == null && last != null && !cutoff.reachesPast(last)) {
      lowerBound = Double.POSITIVE_INFINITY;
      return;
    }
    CompletableFuture<Run> asked = pending != null ? pending : pull(cutoff, Math.max(1, wanted));
    pending = null;
    flushAll.run();
    Run run = stream.await(asked);
    for (Hit hit : run.getHitsList()) {
      last = Wire.neighbor(hit);
      if (!hit.getId().equals(query.excludedId())) {
        out.add(last);
        wanted--;
      }
    }
    if (run.hasUnseenBound()) {
      onSkip.accept(run.getUnseenBound());
    }
    lowerBound = run.getMore() ? requireNonNull(last).distance() : Double.POSITIVE_INFINITY;
  }
}
