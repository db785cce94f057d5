package akin.router;

import akin.common.Chunks;
import akin.common.Wire;
import akin.engine.search.Neighbor;
import akin.engine.search.Ranking;
import akin.engine.search.Rounds;
import akin.router.cluster.ClusterView;
import akin.router.cluster.RemoteQuery;
import akin.v1.Certificate;
import akin.v1.Hit;
import akin.v1.SearchResponse;
import com.google.common.collect.Iterators;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Reads the answer to one query in order, in runs that each fit a message. */
final class HitReader {
  private final Rounds rounds;
  private final boolean approximate;
  private final long limit;
  private Iterator<Hit> round = Collections.emptyIterator();
  private double leastSkipped = Double.POSITIVE_INFINITY;
  private Optional<Certificate> certificate = Optional.empty();

  /** Queues the query at the nodes. */
  HitReader(ClusterView view, RemoteQuery query, Extent extent) {
    Ranking ranking = view.rank(query, bound -> leastSkipped = Math.min(leastSkipped, bound));
    rounds = new Rounds(ranking, null, extent.radius(), extent.limit(), extent.firstRound());
    approximate = query.approximation() != null;
    limit = extent.limit();
  }

  boolean isFinished() {
    return !round.hasNext() && rounds.isFinished();
  }

  /** Returns up to {@code count} hits; none only if that finishes the answer. */
  List<Hit> next(long count) {
    if (!round.hasNext()) {
      // Each step waits on a stream that ends with the call, so cancellation needs no polling.
      List<Neighbor> neighbors = rounds.next(() -> {});
      if (approximate) {
        certificate = Optional.of(certify(neighbors));
      }
      round = Iterators.transform(neighbors.iterator(), Wire::hit);
    }
    return Chunks.take(round, count);
  }

  /** Returns the next message of a search. */
  SearchResponse nextResponse() {
    SearchResponse.Builder run = SearchResponse.newBuilder().addAllHits(next(Long.MAX_VALUE));
    certificate.ifPresent(run::setCertificate);
    return run.setExact(!approximate).build();
  }

  /** After {@link #next}, returns what is certain of an approximate answer; empty if exact. */
  Optional<Certificate> certificate() {
    return certificate;
  }

  /** An item that the answer leaves out was skipped, or else ranks after the k-th hit. */
  private Certificate certify(List<Neighbor> answer) {
    double kth = answer.size() == limit ? answer.getLast().distance() : Double.POSITIVE_INFINITY;
    return Certificate.newBuilder()
        .setUnseenBound(Math.min(leastSkipped, kth))
        .setProvenCount((int) answer.stream().filter(hit -> hit.distance() < leastSkipped).count())
        .build();
  }
}
