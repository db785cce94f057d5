package akin.engine.distance.geometry;

import akin.engine.search.BoundCursor;
import akin.engine.search.MinHeap;
import akin.engine.search.Work;
import java.lang.foreign.MemorySegment;

/** Yields the rows of an {@link RTree} nearest box first (Hjaltason and Samet, TODS 1999). */
final class RTreeCursor implements BoundCursor {
  /** A step takes no more entries than this off the queue. */
  private static final int STEP = 256;

  private final MemorySegment tree;
  private final Box target;
  private final int wanted;
  private final Work work;

  /** Links, under the squared gaps of their boxes. */
  private final MinHeap queue = new MinHeap();

  RTreeCursor(MemorySegment tree, Box target, int wanted, Work work) {
    this.tree = tree;
    this.target = target;
    this.wanted = Math.max(1, wanted);
    this.work = work;
    queue.add(0, RTree.nodes(tree) - 1);
  }

  @Override
  public double lowerBound() {
    return Math.sqrt(queue.lowestKey());
  }

  @Override
  public void advance(double cutoff, MinHeap candidates) {
    double reach = Box.squareAbove(cutoff);
    for (int taken = 0, yielded = 0; taken < STEP && yielded < wanted; taken++) {
      double gap = queue.lowestKey();
      if (gap >= reach) {
        queue.clear();
        return;
      }
      int link = queue.removeLowest();
      if (link < 0) {
        candidates.add(Math.sqrt(gap), ~link);
        yielded++;
      } else {
        open(link, reach);
      }
    }
  }

  private void open(int node, double reach) {
    work.treeNodes++;
    for (int entry = 0; entry < RTree.FANOUT; entry++) {
      double gap = RTree.box(tree, node, entry).squaredGap(target);
      int link = RTree.link(tree, node, entry);
      if (gap < reach && link != RTree.NONE) {
        queue.add(gap, link);
      }
    }
  }
}
