package akin.engine.tree;

import akin.engine.distance.MetricDistance;
import akin.engine.search.Cutoff;
import akin.engine.search.MinHeap;
import akin.engine.search.NeighborBlock;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.search.Work;

/** Visits the nodes of a VP-tree in the order of their bounds, from the triangle inequality. */
final class VpTreeCursor implements RankingCursor {
  private static final int NODES_PER_STEP = 4;

  private final VpTree tree;
  private final MetricDistance metric;
  private final double slack;
  private final Refiner refiner;
  private final Work work;
  private final MinHeap queue = new MinHeap();

  VpTreeCursor(VpTree tree, MetricDistance metric, double slack, Refiner refiner, Work work) {
    this.tree = tree;
    this.metric = metric;
    this.slack = slack;
    this.refiner = refiner;
    this.work = work;
    queue.add(0, 0);
  }

  @Override
  public double lowerBound() {
    return queue.lowestKey();
  }

  @Override
  public void advance(Cutoff cutoff, NeighborBlock out) {
    for (int i = 0; i < NODES_PER_STEP; i++) {
      double bound = queue.lowestKey();
      if (!work.pursues(bound, cutoff)) {
        queue.clear();
        return;
      }
      visit(queue.removeLowest(), bound, cutoff, out);
      work.treeNodes++;
    }
  }

  private void visit(int node, double bound, Cutoff cutoff, NeighborBlock out) {
    int start = tree.start(node);
    int end = tree.end(node);
    if (end - start <= VpTree.LEAF) {
      for (int slot = start; slot < end; slot++) {
        int row = tree.row(slot);
        if (refiner.isLive(row)) {
          refiner.refine(row, cutoff, out);
        }
      }
      return;
    }
    // A deleted vantage point is no hit, but it still shows the way.
    int vantage = tree.row(start);
    double distance = refiner.distance(vantage, Double.POSITIVE_INFINITY);
    if (refiner.isLive(vantage)) {
      refiner.emit(vantage, distance, cutoff, out);
    }
    double fromVantage = metric.toMetric(distance);
    for (int child = 2 * node + 1; child <= 2 * node + 2; child++) {
      double gap = Math.max(0, tree.gap(child, fromVantage) - slack);
      double childBound = Math.max(bound, metric.fromMetric(gap));
      if (work.pursues(childBound, cutoff)) {
        queue.add(childBound, child);
      }
    }
  }
}
