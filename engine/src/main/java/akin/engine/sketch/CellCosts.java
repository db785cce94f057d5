package akin.engine.sketch;

import static akin.engine.kernel.CellGrid.CELLS;
import static akin.engine.kernel.CellGrid.GROUP;

import akin.engine.sketch.Region.Norm;
import java.util.Arrays;

/**
 * What each cell costs a query: its weighted gap, squared under L2. Where costs are summed, the part
 * that all cells of a coordinate share is set aside, so that a query far from all rows still tells
 * them apart.
 */
final class CellCosts {
  final Region region;
  final boolean summed;

  /** What every row costs. */
  final double base;

  /** What a few ordinary rows cost beyond what was set aside. Positive, ascending and not empty. */
  final double[] pilots;

  private final CellEdges edges;
  private final double[] shared;

  CellCosts(CellEdges edges, Region region) {
    this.edges = edges;
    this.region = region;
    this.summed = region.norm() != Norm.LINF;
    this.shared = new double[edges.coordinates()];
    double[] totals = new double[CELLS];
    double least = 0;
    for (int j = 0; j < shared.length; j++) {
      double nearest = cost(j, CellEdges.RANGE, CellEdges.RANGE + 1);
      least = join(least, nearest);
      shared[j] = summed ? nearest : 0;
      for (int i = 0; i < CELLS; i++) {
        totals[i] = join(totals[i], cost(j, CellEdges.PILOTS + i, CellEdges.PILOTS + i));
      }
    }
    base = least;
    double[] apart = Arrays.stream(totals).filter(total -> total > 0).sorted().toArray();
    pilots = apart.length > 0 ? apart : new double[] {largest()};
  }

  private double join(double total, double cost) {
    return summed ? total + cost : Math.max(total, cost);
  }

  private double largest() {
    double largest = Double.MIN_NORMAL;
    for (int first = 0; first < shared.length; first += GROUP) {
      largest = Arrays.stream(ofGroup(first)).reduce(largest, Math::max);
    }
    return largest;
  }

  /** Returns the costs of all cells in the group that starts at a coordinate. */
  double[] ofGroup(int first) {
    double[] costs = new double[GROUP * CELLS];
    for (int j = first; j < Math.min(shared.length, first + GROUP); j++) {
      for (int i = 0; i < CELLS; i++) {
        costs[(j - first) * CELLS + i] = cost(j, CellEdges.FLOORS + i, CellEdges.CEILINGS + i);
      }
    }
    return costs;
  }

  /** An infinity in the region may stand for any value that overflowed. */
  private double cost(int j, int floor, int ceiling) {
    double above = (double) edges.get(j, floor) - Math.max(region.high()[j], -Float.MAX_VALUE);
    double below = (double) Math.min(region.low()[j], Float.MAX_VALUE) - edges.get(j, ceiling);
    double gap = Math.max(0, Math.max(above, below)) * Math.min(region.weights()[j], Float.MAX_VALUE);
    return (region.norm() == Norm.L2 ? gap * gap : gap) - shared[j];
  }
}
