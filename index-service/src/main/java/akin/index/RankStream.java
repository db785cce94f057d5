package akin.index;

import static akin.common.Errors.invalid;

import akin.common.Chunks;
import akin.common.Errors;
import akin.common.Inbound;
import akin.common.Outbound;
import akin.common.Wire;
import akin.engine.search.Neighbor;
import akin.engine.search.Rounds;
import akin.engine.store.SearchPlan;
import akin.engine.store.Searcher;
import akin.engine.store.VectorQuery;
import akin.engine.store.View;
import akin.internal.v1.Pull;
import akin.internal.v1.RankRequest;
import akin.internal.v1.RankResponse;
import akin.internal.v1.Run;
import akin.v1.Hit;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.grpc.Context;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.Counter;
import io.prometheus.client.Gauge;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/** A node's side of the next-NN stream. */
@Singleton
final class RankStream {
  /** Virtual threads are not preempted, so a long search gives way to other calls this often. */
  private static final long TIME_SLICE_NANOS = 2_000_000;

  private final Searcher searcher = new Searcher(Runtime.getRuntime().availableProcessors());
  private final Replicas replicas;
  private final Counter pulls;
  private final Counter distances;
  private final Gauge open;

  @Inject
  RankStream(Replicas replicas, CollectorRegistry registry) {
    this.replicas = replicas;
    this.pulls =
        Counter.build("akin_index_pulls_total", "Runs of neighbours that routers asked for.")
            .register(registry);
    this.distances =
        Counter.build("akin_index_distances_total", "True distances computed for queries.")
            .register(registry);
    this.open =
        Gauge.build("akin_index_open_streams", "Next-NN streams that pin a snapshot.")
            .register(registry);
  }

  void serve(Inbound<RankRequest> requests, Outbound<RankResponse> responses)
      throws InterruptedException {
    RankRequest request = requests.next();
    if (request == null) {
      return;
    }
    Context call = Context.current();
    open.inc();
    try (PinnedScope scope = new PinnedScope(replicas, request.getScope())) {
      for (; request != null; request = requests.next()) {
        List<Run> runs = answer(scope.views(), request.getPullsList(), call);
        for (List<Run> chunk : Chunks.split(runs, Run::getSerializedSize)) {
          responses.send(RankResponse.newBuilder().addAllRuns(chunk).build());
        }
      }
    } finally {
      open.dec();
    }
  }

  private List<Run> answer(List<View> views, List<Pull> asked, Context call) {
    List<Searcher.Request> requests = new ArrayList<>();
    for (Pull pull : asked) {
      requests.add(
          new Searcher.Request(
              query(views, pull),
              pull.hasAfter() ? Wire.neighbor(pull.getAfter()) : null,
              Wire.cutoff(pull.getCutoff()),
              Math.clamp(pull.getCredit(), 1, 2 * Rounds.MAX_ROUND)));
    }
    List<List<Neighbor>> answers = searcher.search(views, requests, () -> new Pause(call));
    List<Run> runs = new ArrayList<>();
    for (int i = 0; i < answers.size(); i++) {
      runs.add(run(asked.get(i), requests.get(i), answers.get(i)));
    }
    return runs;
  }

  private Run run(Pull pull, Searcher.Request request, List<Neighbor> nearest) {
    VectorQuery query = request.query();
    int credit = request.k();
    pulls.inc();
    distances.inc((double) query.work().distances);
    if (pull.hasApproximation()) {
      return Run.newBuilder()
          .addAllHits(Lists.transform(nearest, Wire::hit))
          .setUnseenBound(query.unseenBound())
          .build();
    }
    List<Hit> hits = Chunks.take(Iterators.transform(nearest.iterator(), Wire::hit), credit);
    return Run.newBuilder()
        .addAllHits(hits)
        .setMore(nearest.size() == credit || hits.size() < nearest.size())
        .build();
  }

  private static VectorQuery query(List<View> views, Pull pull) {
    float[] vector = Wire.floats(pull.getVector());
    try {
      views.stream()
          .findFirst()
          .ifPresent(view -> view.schema().check(pull.getVector().getFeature(), vector));
    } catch (IllegalArgumentException e) {
      throw invalid("query %s", e.getMessage());
    }
    SearchPlan plan =
        switch (pull.getPlan()) {
          case PLAN_SCAN -> SearchPlan.SCAN;
          case PLAN_TREE -> SearchPlan.TREE;
          case PLAN_FILTER -> SearchPlan.FILTER;
          case PLAN_LSH -> SearchPlan.LSH;
          case PLAN_UNSPECIFIED, UNRECOGNIZED -> null;
        };
    return new VectorQuery(
        pull.getVector().getFeature(), vector, plan, Wire.tolerance(pull.getApproximation()));
  }

  /** Between the steps of a search, ends it if its call has ended, and lets others run. */
  private static final class Pause implements Runnable {
    private static final int STEPS_PER_LOOK = 32;

    private final Context call;
    private long sliceStart = System.nanoTime();
    private int steps;

    Pause(Context call) {
      this.call = call;
    }

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // On a virtual thread, yield is how to give way.
    public void run() {
      if (steps++ % STEPS_PER_LOOK == 0) {
        Errors.throwIfCancelled(call);
        if (System.nanoTime() - sliceStart > TIME_SLICE_NANOS) {
          Thread.yield();
          sliceStart = System.nanoTime();
        }
      }
    }
  }
}
