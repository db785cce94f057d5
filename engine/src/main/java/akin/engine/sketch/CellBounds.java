package akin.engine.sketch;

import static akin.engine.kernel.CellGrid.GROUP;

import akin.engine.kernel.CellGrid;
import akin.engine.kernel.CellKernel;
import akin.engine.kernel.CellKernel.Table;
import akin.engine.kernel.FloatBounds;
import akin.engine.kernel.Layouts;
import akin.engine.search.Work;
import akin.engine.sketch.Region.Norm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One query's bounds from {@link Cells}. */
final class CellBounds implements RowBounds {
  /*
   * Look-ups are fastest in tables of bytes, so each group's costs are rounded down to a unit of its
   * own. If that loses too much, what is left goes into a further table, with a finer unit. A cost is
   * first cut to a few times that of a whole ordinary row, so that outliers do not set the unit.
   * Each of these steps can only lower a total.
   */
  private static final int MAX_ENTRY = 255;
  private static final int MAX_TABLES_PER_GROUP = 4;

  /** A maximum cannot take a remainder, so entries below this go into the next table whole. */
  private static final int PRECISE_ENTRY = 32;

  /** The rows whose totals stay in the nearest cache while all tables pass over them. */
  private static final int TILE = 4096;

  private final CellGrid grid;
  private final CellCosts costs;
  private final List<Table> tables = new ArrayList<>();

  /** The cost that a total of 1 stands for, which keeps totals in the range of a float. */
  private final double scale;

  CellBounds(CellGrid grid, CellCosts costs) {
    this.grid = grid;
    this.costs = costs;
    double cap = 4 * costs.pilots[costs.pilots.length / 2];
    scale = costs.base + cap;
    // Units this fine lose far less than the cells do. Squares need finer ones near the query.
    double fineEnough =
        costs.pilots[costs.pilots.length / 8]
            / switch (costs.region.norm()) {
              case L1 -> 16.0 * grid.coordinates();
              case L2 -> 512.0 * grid.coordinates();
              case LINF -> 64.0;
            };
    for (int first = 0; first < grid.coordinates(); first += GROUP) {
      addTables(first, cap, fineEnough);
    }
  }

  private void addTables(int first, double cap, double fineEnough) {
    double[] left = costs.ofGroup(first);
    double unit = Double.POSITIVE_INFINITY;
    for (int count = 0; count < MAX_TABLES_PER_GROUP && unit > fineEnough; count++) {
      unit = Math.min(cap, Arrays.stream(left).max().orElseThrow()) / MAX_ENTRY;
      if (unit == 0) {
        return;
      }
      byte[] entries = new byte[Table.LENGTH];
      for (int i = 0; i < left.length; i++) {
        double cost = Math.min(cap, left[i]);
        int entry = (int) (cost / unit);
        entries[i] = (byte) entry;
        left[i] = costs.summed ? Math.max(0, cost - entry * unit) : entry < PRECISE_ENTRY ? cost : 0;
      }
      tables.add(new Table(first, entries, FloatBounds.below(unit / scale)));
    }
  }

  @Override
  public void fill(float[] bounds, Work work) {
    CellKernel kernel = new CellKernel(grid);
    boolean root = costs.region.norm() == Norm.L2;
    // The region is owed one part in a million, and each table rounds a total twice.
    double margin = 1e-6 + (tables.size() + 1) * 0x1p-23;
    double factor = (root ? Math.sqrt(scale) : scale) * (1 - margin);
    int end = Layouts.roundUp(grid.rows(), Long.SIZE);
    for (int from = 0; from < end; from += TILE) {
      int to = Math.min(end, from + TILE);
      Arrays.fill(bounds, from, to, FloatBounds.below(costs.base / scale));
      for (Table table : tables) {
        if (costs.summed) {
          kernel.add(table, bounds, from, to);
        } else {
          kernel.raise(table, bounds, from, to);
        }
      }
      FloatBounds.scale(bounds, from, to, root, factor, costs.region.slack());
    }
    work.siftedBytes += grid.bytes().byteSize();
  }
}
