package akin.router;

import akin.common.Chunks;
import akin.common.Wire;
import akin.engine.search.Rounds;
import akin.router.cluster.ClusterView;
import akin.router.cluster.RemoteQuery;
import akin.v1.Hit;
import com.google.common.collect.Iterators;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** Reads the answer to one query in order, in runs that each fit a message. */
final class HitReader {
  private final Rounds rounds;
  private Iterator<Hit> round = Collections.emptyIterator();

  /** Queues the query at the nodes. */
  HitReader(ClusterView view, RemoteQuery query, Extent extent) {
    rounds =
        new Rounds(view.rank(query), null, extent.radius(), extent.limit(), extent.firstRound());
  }

  boolean isFinished() {
    return !round.hasNext() && rounds.isFinished();
  }

  /** Returns up to {@code limit} hits; none only if that finishes the answer. */
  List<Hit> next(long limit) {
    if (!round.hasNext()) {
      // Each step waits on a stream that ends with the call, so cancellation needs no polling.
      round = Iterators.transform(rounds.next(() -> {}).iterator(), Wire::hit);
    }
    return Chunks.take(round, limit);
  }
}
