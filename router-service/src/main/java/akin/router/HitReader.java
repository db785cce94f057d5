package akin.router;

import static java.util.Objects.requireNonNull;

import akin.common.Chunks;
import akin.engine.search.Neighbor;
import akin.engine.search.Ranking;
import akin.engine.search.Rounds;
import akin.router.cluster.ClusterView;
import akin.router.cluster.Trace;
import akin.v1.Certificate;
import akin.v1.Hit;
import akin.v1.SearchResponse;
import com.google.common.collect.Iterators;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the answer to one query in order, in runs that each fit a message. */
final class HitReader {
  /** About what a hit takes on the heap for each feature, apart from its id. */
  private static final int HIT_BYTES = 128;

  private final ClusterView view;
  private final ResolvedQuery query;
  private final Trace trace;
  private final Rounds rounds;
  private final long limit;
  private Iterator<Hit> round = Collections.emptyIterator();
  private Optional<Certificate> certificate = Optional.empty();
  private @Nullable Neighbor last;
  private long count;
  private long heldBytes;

  /** Queues the query at the nodes. */
  HitReader(ClusterView view, ResolvedQuery query, Extent extent, @Nullable Neighbor after) {
    this.view = view;
    this.query = query;
    this.trace = view.newTrace();
    this.limit = extent.limit();
    Ranking ranking = view.rank(query.remote(), trace);
    boolean grouped = !query.record().getGroupBy().isEmpty();
    rounds = new Rounds(ranking, after, extent.radius(), limit, extent.firstRound(), grouped);
    last = after;
    holdRound();
  }

  boolean isFinished() {
    return !round.hasNext() && rounds.isFinished();
  }

  /** Returns up to {@code most} hits; none only if that finishes the answer. */
  List<Hit> next(long most) {
    if (!round.hasNext()) {
      holdRound();
      // Each step waits on a stream that ends with the call, so cancellation needs no polling.
      List<Neighbor> neighbors = view.retrying(() -> rounds.next(() -> {}));
      hold(neighbors.stream().mapToLong(hit -> hitBytes() + hit.id().utf8().length).sum());
      if (!view.missingShards().isEmpty()) {
        boolean signed =
            query.aspects().stream().anyMatch(aspect -> aspect.feature().distance().least() < 0);
        certificate =
            Optional.of(
                Certificate.newBuilder()
                    .setUnseenBound(signed ? Double.NEGATIVE_INFINITY : 0)
                    .build());
      } else if (query.record().hasApproximation()) {
        certificate = Optional.of(certify(neighbors));
      }
      count += neighbors.size();
      round = Iterators.transform(neighbors.iterator(), this::handOut);
    }
    List<Hit> hits = Chunks.take(round, most);
    if (!round.hasNext()) {
      round = Collections.emptyIterator();
      hold(0);
    }
    return hits;
  }

  /** Returns the last hit that has been read, or else the key that the answer starts after. */
  @Nullable Neighbor last() {
    return last;
  }

  private Hit handOut(Neighbor neighbor) {
    last = neighbor;
    return query.toHit(neighbor);
  }

  private long hitBytes() {
    return (long) HIT_BYTES * query.aspects().size();
  }

  /** A round that the router has no room for is refused before the nodes work on it. */
  private void holdRound() {
    hold(rounds.size() * hitBytes());
  }

  private void hold(long bytes) {
    view.memory().add(bytes - heldBytes);
    heldBytes = bytes;
  }

  /** Returns the next message of a search. */
  SearchResponse nextResponse() {
    SearchResponse.Builder run = SearchResponse.newBuilder().addAllHits(next(Long.MAX_VALUE));
    certificate.ifPresent(run::setCertificate);
    run.setExact(certificate.isEmpty())
        .setStale(view.mayBeStale())
        .addAllMissingShards(view.missingShards());
    if (isFinished() && run.getExact() && count == limit) {
      run.setNextPageToken(
          PageTokens.after(requireNonNull(last), view.collectionId(), query.record()));
    }
    if (isFinished() && query.record().getExplain()) {
      run.setExplanation(trace.explanation());
    }
    return run.build();
  }

  /** An item that the answer leaves out was skipped, or else ranks after the k-th hit. */
  private Certificate certify(List<Neighbor> answer) {
    double skipped = trace.leastSkipped();
    double kth = answer.size() == limit ? answer.getLast().distance() : Double.POSITIVE_INFINITY;
    return Certificate.newBuilder()
        .setUnseenBound(Math.min(skipped, kth))
        .setProvenCount((int) answer.stream().filter(hit -> hit.distance() < skipped).count())
        .build();
  }
}
