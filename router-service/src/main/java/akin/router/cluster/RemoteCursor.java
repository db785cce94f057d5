package akin.router.cluster;

import static java.util.Objects.requireNonNull;

import akin.common.Neighbors;
import akin.engine.search.Cutoff;
import akin.engine.search.Neighbor;
import akin.engine.search.NeighborBlock;
import akin.engine.search.RankingCursor;
import akin.internal.v1.Found;
import akin.internal.v1.QueryRecord;
import akin.internal.v1.Run;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over one node's items. The node sends them in order, so the last one bounds the rest.
 */
final class RemoteCursor implements RankingCursor {
  private final NodeStream stream;
  private final Runnable flushAll;
  private final QueryRecord query;
  private final Trace trace;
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
      QueryRecord query,
      Trace trace,
      @Nullable Neighbor after,
      Cutoff cutoff,
      int wanted,
      double share) {
    this.stream = stream;
    this.flushAll = flushAll;
    this.query = query;
    this.trace = trace;
    this.last = after;
    this.wanted = wanted;
    // A second pull would never return to what an approximate one skipped. Groups may be on every
    // node, and subsequences all in one item.
    boolean whole = query.hasApproximation() || isGrouped() || query.getSubsequence();
    this.pending = pull(cutoff, whole ? wanted : likelyPart(wanted, share));
  }

  private boolean isGrouped() {
    return !query.getGroupBy().isEmpty();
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
    return stream.pull(NodeStream.first(query, last, cutoff, credit).build());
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
    trace.note(stream.node, asked, run);
    for (Found hit : run.getHitsList()) {
      last = Neighbors.toNeighbor(hit);
      out.add(last);
    }
    // A later run may repeat the groups of this one.
    wanted -= isGrouped() ? 0 : run.getHitsCount();
    lowerBound = run.getMore() ? requireNonNull(last).distance() : Double.POSITIVE_INFINITY;
  }
}
