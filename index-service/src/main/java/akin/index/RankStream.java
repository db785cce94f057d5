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
import io.grpc.Context;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's side of the next-NN stream, and its counts within a radius. */
@Singleton
final class RankStream {
  private final Searcher searcher = new Searcher(Runtime.getRuntime().availableProcessors());
  private final Replicas replicas;
  private final IndexMetrics metrics;

  @Inject
  RankStream(Replicas replicas, IndexMetrics metrics) {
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
    try (PinnedScope scope = new PinnedScope(replicas, request.getScope())) {
      Session session = new Session(scope);
      for (; request != null; request = requests.next()) {
        List<Pull> asked = request.getPullsList();
        List<Run> runs = Errors.blamingInput(() -> session.answer(asked));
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
    long count = Searcher.count(views, query, Cutoff.radius(radius), new Pause(Context.current()));
    metrics.count(Effort.NONE, query.work());
    return count;
  }

  private static LocalQuery query(List<View> views, QueryRecord record) {
    return new LocalQuery(QueryRecords.toSpec(record, views.getFirst().schema()));
  }

  /** One stream. Only its latest stepped search stays open. */
  private final class Session {
    private final PinnedScope scope;
    private final List<View> views;
    private final Context call = Context.current();
    private @Nullable SteppedSearch stepped;

    Session(PinnedScope scope) {
      this.scope = scope;
      this.views = scope.views();
    }

    List<Run> answer(List<Pull> asked) {
      if (views.isEmpty()) {
        return Collections.nCopies(asked.size(), Run.getDefaultInstance());
      }
      List<Searcher.Request> requests =
          asked.stream().filter(pull -> pull.getDistances() == 0).map(this::request).toList();
      List<List<Neighbor>> answers = searcher.search(views, requests, () -> new Pause(call));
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

    private Run step(Pull pull) {
      if (pull.hasQuery()) {
        stepped = new SteppedSearch(views, request(pull));
      }
      SteppedSearch search = requireNonNull(stepped, "a step came before its query");
      Effort before = Effort.of(search.query().work());
      Cutoff cutoff = Neighbors.toCutoff(pull.getCutoff());
      Run.Builder run = Runs.whole(search.step(cutoff, pull.getDistances(), new Pause(call)));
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
