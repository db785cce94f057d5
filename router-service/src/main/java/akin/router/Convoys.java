package akin.router;

import static java.util.Objects.requireNonNull;

import akin.common.Calls;
import akin.common.Errors;
import akin.common.Overload;
import akin.common.TraceHeaders;
import akin.internal.v1.QueryRecord;
import akin.router.cluster.Cluster;
import akin.router.cluster.ClusterView;
import akin.v1.Leniency;
import akin.v1.Plan;
import akin.v1.SearchResponse;
import io.grpc.Context;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * Sends short k-NN searches of a collection to the nodes together, when they come faster than they
 * are answered. They then share messages, and each node's sweep through memory. A search that finds
 * the way clear goes at once and alone, so none waits for company.
 */
@Singleton
final class Convoys {
  /** One more than the cores, so that nodes have work while a reply is on its way. */
  private static final int UNDER_WAY = Runtime.getRuntime().availableProcessors() + 1;

  /** Enough to fill each next convoy. More would only wait longer. */
  private static final int MAX_WAITING = UNDER_WAY * ClusterView.WINDOW;

  private static final int MAX_K = 128;
  private static final int MAX_BYTES = 1 << 17;

  /** What the searches of a convoy have in common. */
  record Route(long collection, Leniency leniency) {}

  private record Rider(
      ResolvedQuery query,
      Extent extent,
      Context call,
      CompletableFuture<List<SearchResponse>> answer) {}

  private static final class Road {
    final Queue<Rider> waiting = new ArrayDeque<>();
    int underWay;
  }

  private final Cluster cluster;

  /** Only routes with a convoy under way have one. */
  private final Map<Route, Road> roads = new HashMap<>();

  @Inject
  Convoys(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Tells whether a search costs about as much as any other, and so holds none up. */
  static boolean admit(ResolvedQuery query, Extent extent) {
    QueryRecord record = query.record();
    return extent.kind() == Extent.Kind.NEAREST
        && extent.limit() <= MAX_K
        && !query.remote().costly()
        && !query.showsShares()
        && record.getTerms(0).getExamplesCount() == 1
        && record.getSerializedSize() <= MAX_BYTES
        && record.getPlan() == Plan.PLAN_UNSPECIFIED
        && record.getFilter().isEmpty()
        && record.getGroupBy().isEmpty()
        && !record.getSubsequence()
        && !record.getExplain();
  }

  /** Returns the whole answer, from a moment after this call began. */
  List<SearchResponse> search(Route route, ResolvedQuery query, Extent extent) {
    Rider rider = new Rider(query, extent, Context.current(), new CompletableFuture<>());
    if (setsOutOrWaits(route, rider)) {
      travel(route, List.of(rider));
    } else {
      Context.current()
          .addListener(
              call -> {
                if (!rider.answer().isDone()) {
                  rider.answer().completeExceptionally(Errors.cancellation(call));
                }
              },
              Runnable::run);
    }
    return Calls.join(rider.answer());
  }

  private synchronized boolean setsOutOrWaits(Route route, Rider rider) {
    Road road = roads.computeIfAbsent(route, _ -> new Road());
    if (road.underWay == UNDER_WAY) {
      // Those whose callers have left make room.
      if (road.waiting.size() == MAX_WAITING
          && !road.waiting.removeIf(each -> each.answer().isDone())) {
        throw Overload.refusal("%d searches of this collection are waiting", MAX_WAITING);
      }
      road.waiting.add(rider);
      return false;
    }
    road.underWay++;
    return true;
  }

  /** Answers the riders in the current context, and then starts the next convoy. */
  private void travel(Route route, List<Rider> riders) {
    try (ClusterView view = new ClusterView(cluster, route.collection(), route.leniency())) {
      List<HitReader> readers = new ArrayList<>();
      for (Rider rider : riders) {
        readers.add(new HitReader(view, rider.query(), rider.extent(), null));
      }
      for (int i = 0; i < riders.size(); i++) {
        List<SearchResponse> answer = new ArrayList<>();
        while (!readers.get(i).isFinished()) {
          answer.add(readers.get(i).nextResponse());
        }
        riders.get(i).answer().complete(answer);
      }
    } catch (RuntimeException | Error e) {
      riders.forEach(rider -> rider.answer().completeExceptionally(e));
    } finally {
      List<Rider> next = takeWaiting(route);
      if (!next.isEmpty()) {
        dispatch(route, next);
      }
    }
  }

  /** A convoy outlives any one caller, ends when the last has left, and has the first's trace. */
  private void dispatch(Route route, List<Rider> riders) {
    Context.CancellableContext shared =
        TraceHeaders.only(riders.getFirst().call()).withCancellation();
    var _ =
        CompletableFuture.allOf(
                riders.stream().map(Rider::answer).toArray(CompletableFuture<?>[]::new))
            .exceptionally(
                failure -> {
                  shared.cancel(failure);
                  return null;
                });
    Calls.start(shared, () -> travel(route, riders));
  }

  /** Returns no riders if, and only if, the caller's place on the road is given up. */
  private synchronized List<Rider> takeWaiting(Route route) {
    Road road = requireNonNull(roads.get(route));
    List<Rider> riders = new ArrayList<>();
    while (riders.size() < ClusterView.WINDOW && !road.waiting.isEmpty()) {
      Rider rider = road.waiting.remove();
      if (!rider.answer().isDone()) {
        riders.add(rider);
      }
    }
    if (riders.isEmpty() && --road.underWay == 0) {
      roads.remove(route);
    }
    return riders;
  }
}
