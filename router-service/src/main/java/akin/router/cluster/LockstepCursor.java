package akin.router.cluster;

import akin.common.Neighbors;
import akin.engine.search.Cutoff;
import akin.engine.search.Neighbor;
import akin.engine.search.NeighborBlock;
import akin.engine.search.RankingCursor;
import akin.internal.v1.Pull;
import akin.internal.v1.QueryRecord;
import akin.internal.v1.Run;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over all nodes, for costly distances. In each step every node refines its lowest bounds,
 * as many as in all steps before, under the cutoff of the whole cluster. Ids are hashed, so that is
 * nearly the order of SK98 on one machine, in a number of round trips that grows with the logarithm
 * of the distances. Nodes keep one such search for a stream, so these are driven one at a time.
 */
final class LockstepCursor implements RankingCursor {
  private static final int MAX_STEP = 1 << 20;

  private final List<Child> children;
  private final Trace trace;
  private final Function<Cutoff, Pull.Builder> opening;
  private int spent;
  private int step;

  private static final class Child {
    final NodeStream stream;
    double bound = Double.NEGATIVE_INFINITY;

    Child(NodeStream stream) {
      this.stream = stream;
    }
  }

  LockstepCursor(
      List<NodeStream> streams,
      QueryRecord query,
      Trace trace,
      @Nullable Neighbor after,
      int wanted) {
    this.children = streams.stream().map(Child::new).toList();
    this.trace = trace;
    this.opening = cutoff -> NodeStream.first(query, after, cutoff, wanted);
    this.step = Math.ceilDiv(wanted, streams.size());
  }

  @Override
  public double lowerBound() {
    return children.stream().mapToDouble(child -> child.bound).min().orElseThrow();
  }

  @Override
  public void advance(Cutoff cutoff, NeighborBlock out) {
    Pull.Builder pull =
        spent == 0 ? opening.apply(cutoff) : Pull.newBuilder().setCutoff(Neighbors.toKey(cutoff));
    Map<Child, CompletableFuture<Run>> asked = new LinkedHashMap<>();
    for (Child child : children) {
      if (cutoff.admits(child.bound)) {
        asked.put(child, child.stream.pull(pull.setDistances(step).build()));
        child.stream.flush();
      }
    }
    asked.forEach(
        (child, answer) -> {
          Run run = child.stream.await(answer);
          trace.note(child.stream.node, child, run);
          run.getHitsList().forEach(hit -> out.add(Neighbors.toNeighbor(hit)));
          child.bound = run.hasLowerBound() ? run.getLowerBound() : Double.POSITIVE_INFINITY;
        });
    spent = Math.min(MAX_STEP, spent + step);
    step = spent;
  }
}
