package akin.bench;

import akin.engine.search.Cutoff;
import akin.engine.search.Neighbor;
import akin.engine.search.NeighborBlock;
import akin.engine.search.Refiner;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The multi-step search that SK98 improved on, of Korn and others (VLDB 1996). */
final class Kfs96 {
  /*
   * The k rows with the lowest bounds are measured, and the farthest of them gives a radius. Every
   * other row whose bound is within it is a candidate. Both steps read the same array of bounds, where
   * the paper asks its index twice, and a candidate's distance is given up once it cannot be a hit.
   */
  private Kfs96() {}

  /** Takes the bounds of at least k rows, and overwrites some. */
  static List<Neighbor> nearest(float[] bounds, int rows, int k, Refiner refiner) {
    PriorityQueue<Neighbor> best = new PriorityQueue<>(Comparator.reverseOrder());
    NeighborBlock block = new NeighborBlock();
    for (int row : lowest(bounds, rows, k)) {
      refiner.refine(row, Cutoff.NONE, block);
      best.add(block.get(block.size() - 1));
      bounds[row] = Float.POSITIVE_INFINITY;
    }
    double radius = best.element().distance();
    Cutoff cutoff = Cutoff.at(best.element());
    for (int row = 0; row < rows; row++) {
      if (bounds[row] <= radius) {
        block.clear();
        refiner.refine(row, cutoff, block);
        if (block.size() > 0) {
          best.add(block.get(0));
          best.remove();
          cutoff = Cutoff.at(best.element());
        }
      }
    }
    return best.stream().sorted().toList();
  }

  private static Iterable<Integer> lowest(float[] bounds, int rows, int k) {
    PriorityQueue<Integer> lowest =
        new PriorityQueue<>((a, b) -> Float.compare(bounds[b], bounds[a]));
    float limit = Float.POSITIVE_INFINITY;
    for (int row = 0; row < rows; row++) {
      if (bounds[row] < limit) {
        lowest.add(row);
        if (lowest.size() > k) {
          lowest.remove();
          limit = bounds[lowest.element()];
        }
      }
    }
    return lowest;
  }
}
