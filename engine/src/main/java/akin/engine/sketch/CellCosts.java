package akin.engine.sketch;

import static akin.engine.kernel.CellGrid.CELLS;
import static akin.engine.kernel.CellKernel.GROUP;

import akin.engine.kernel.CellGaps;
import akin.engine.sketch.Region.Norm;
import java.util.Arrays;

/**
 * What each cell costs a query: its weighted gap, squared under L2. Where costs are summed, the
 * part that all cells of a coordinate share is set aside, so that a query far from all rows still
 * tells them apart.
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
    double[] costs = new double[CELLS];
    double least = 0;
    for (int j = 0; j < shared.length; j++) {
      double nearest =
          gaps(j).cost(edges.get(j, CellEdges.RANGE), edges.get(j, CellEdges.RANGE + 1));
      least = join(least, nearest);
      shared[j] = summed ? nearest : 0;
      store(j, CellEdges.PILOTS, CellEdges.PILOTS, costs, 0);
      for (int i = 0; i < CELLS; i++) {
        totals[i] = join(totals[i], costs[i]);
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
    double[] costs = new double[GROUP * CELLS];
    for (int first = 0; first < shared.length; first += GROUP) {
      largest = Arrays.stream(costs, 0, ofGroup(first, costs)).reduce(largest, Math::max);
    }
    return largest;
  }

  /**
   * Stores the costs of the cells in the group that starts at a coordinate. Returns their number.
   */
  int ofGroup(int first, double[] costs) {
    int count = Math.min(GROUP, shared.length - first);
    for (int j = 0; j < count; j++) {
      store(first + j, CellEdges.FLOORS, CellEdges.CEILINGS, costs, j * CELLS);
    }
    return count * CELLS;
  }

  private void store(int j, int floors, int ceilings, double[] costs, int at) {
    gaps(j)
        .costs(
            edges.floats(),
            CellEdges.offset(j, floors),
            CellEdges.offset(j, ceilings),
            shared[j],
            costs,
            at);
  }

  /** An infinity in the region may stand for any value that overflowed. */
  private CellGaps gaps(int j) {
    return new CellGaps(
        Math.min(region.low()[j], Float.MAX_VALUE),
        Math.max(region.high()[j], -Float.MAX_VALUE),
        Math.min(region.weights()[j], Float.MAX_VALUE),
        region.norm() == Norm.L2);
  }
}
