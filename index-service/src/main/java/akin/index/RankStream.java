package akin.index;

import static java.util.Objects.requireNonNull;

import akin.common.Chunks;
import akin.common.Errors;
import akin.common.Inbound;
import akin.common.Neighbors;
import akin.common.Outbound;
import akin.common.QueryRecords;
import akin.engine.search.Cutoff;
import akin.engine.search.Neighbor;
import akin.engine.search.Rounds;
import akin.engine.store.Footprint;
import akin.engine.store.LocalQuery;
import akin.engine.store.Searcher;
import akin.engine.store.SteppedSearch;
import akin.engine.store.View;
import akin.index.IndexMetrics.Effort;
import akin.internal.v1.Pull;
import akin.internal.v1.QueryRecord;
import akin.internal.v1.RankRequest;
import akin.internal.v1.RankResponse;
import akin.internal.v1.Run;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's side of the next-NN stream, and its counts within a radius. */
@Singleton
final class RankStream {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final Searcher searcher = new Searcher(CORES);
  private final BoundsMemory memory = new BoundsMemory(Runtime.getRuntime().maxMemory() / 6);
  private final Turns turns;
  private final Replicas replicas;
  private final IndexMetrics metrics;

  @Inject
  RankStream(Replicas replicas, Turns turns, IndexMetrics metrics) {
    this.turns = turns;
    this.replicas = replicas;
    this.metrics = metrics;
  }

  void serve(Inbound<RankRequest> requests, Outbound<RankResponse> responses)
      throws InterruptedException {
    RankRequest request = requests.next();
    if (request == null) {
      return;
    }
    metrics.openStreams.inc();
    try (PinnedScope scope = new PinnedScope(replicas, request.getScope());
        BoundsMemory.Lease lease = memory.new Lease()) {
      Session session = new Session(scope, lease);
      for (; request != null; request = requests.next()) {
        List<Pull> asked = request.getPullsList();
        List<Run> runs = turns.admit(() -> Errors.blamingInput(() -> session.answer(asked)));
        metrics.pulls.inc(runs.size());
        for (List<Run> chunk : Chunks.split(runs, Run::getSerializedSize)) {
          responses.send(RankResponse.newBuilder().addAllRuns(chunk).build());
        }
      }
    } finally {
      metrics.openStreams.dec();
    }
  }

  long count(List<View> views, QueryRecord record, double radius) {
    if (views.isEmpty()) {
      return 0;
    }
    LocalQuery query = query(views, record);
    return turns.admit(
        () -> {
          try (BoundsMemory.Lease lease = memory.new Lease()) {
            lease.renew(Footprint.of(views, query));
            long count =
                turns.take(
                    pauses -> Searcher.count(views, query, Cutoff.radius(radius), pauses.get()));
            metrics.count(Effort.NONE, query.work());
            return count;
          }
        });
  }

  private static LocalQuery query(List<View> views, QueryRecord record) {
    return new LocalQuery(QueryRecords.toSpec(record, views.getFirst().schema()));
  }

  /** One stream. A stepped search stays open until the next search begins. */
  private final class Session {
    private final PinnedScope scope;
    private final List<View> views;
    private final BoundsMemory.Lease lease;
    private @Nullable SteppedSearch stepped;

    Session(PinnedScope scope, BoundsMemory.Lease lease) {
      this.lease = lease;
      this.scope = scope;
      this.views = scope.views();
    }

    List<Run> answer(List<Pull> asked) {
      if (views.isEmpty()) {
        return Collections.nCopies(asked.size(), Run.getDefaultInstance());
      }
      List<Searcher.Request> requests =
          asked.stream().filter(pull -> pull.getDistances() == 0).map(this::request).toList();
      List<List<Neighbor>> answers = requests.isEmpty() ? List.of() : search(requests);
      List<Run> runs = new ArrayList<>();
      int next = 0;
      for (Pull pull : asked) {
        if (pull.getDistances() > 0) {
          runs.add(step(pull));
        } else {
          Searcher.Request request = requests.get(next);
          metrics.count(Effort.NONE, request.query().work());
          Run.Builder run = Runs.inOrder(pull, request, answers.get(next++));
          runs.add(Runs.explained(run, request.query(), scope));
        }
      }
      return runs;
    }

    /** Each thread has the bounds of one query at a time. */
    private List<List<Neighbor>> search(List<Searcher.Request> requests) {
      long largest = 0;
      for (Searcher.Request request : requests) {
        largest = Math.max(largest, Footprint.of(views, request.query()));
      }
      stepped = null;
      try (lease) {
        lease.renew(largest * Math.min(requests.size(), CORES));
        return turns.take(pauses -> searcher.search(views, requests, pauses));
      }
    }

    private Run step(Pull pull) {
      if (pull.hasQuery()) {
        Searcher.Request request = request(pull);
        stepped = null;
        lease.renew(Footprint.of(views, request.query()));
        stepped = new SteppedSearch(views, request);
      }
      SteppedSearch search = requireNonNull(stepped, "a step came before its query");
      Effort before = Effort.of(search.query().work());
      Cutoff cutoff = Neighbors.toCutoff(pull.getCutoff());
      Run.Builder run =
          Runs.whole(turns.take(pauses -> search.step(cutoff, pull.getDistances(), pauses.get())));
      metrics.count(before, search.query().work());
      return Runs.explained(run.setLowerBound(search.lowerBound()), search.query(), scope);
    }

    private Searcher.Request request(Pull pull) {
      if (!pull.hasAfter()) {
        metrics.searches.inc();
      }
      return new Searcher.Request(
          query(views, pull.getQuery()),
          pull.hasAfter() ? Neighbors.toNeighbor(pull.getAfter()) : null,
          Neighbors.toCutoff(pull.getCutoff()),
          Math.clamp(pull.getCredit(), 1, 2 * Rounds.MAX_ROUND));
    }
  }
}
