package akin.engine.sketch;

import static akin.engine.kernel.CellKernel.GROUP;
import static akin.engine.kernel.CellKernel.MAX_ENTRY;

import akin.engine.kernel.CellGrid;
import akin.engine.kernel.CellKernel;
import akin.engine.kernel.CellKernel.Table;
import akin.engine.kernel.FloatBounds;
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
  private static final int MAX_TABLES_PER_GROUP = 4;

  /** A maximum cannot take a remainder, so entries below this go into the next table whole. */
  private static final int PRECISE_ENTRY = 24;

  /** Keys up to this length cost little to read, so they can afford a second table. */
  private static final int SHORT_KEY = 32;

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
              case L1 -> (grid.coordinates() <= SHORT_KEY ? 128.0 : 8.0) * grid.coordinates();
              case L2 -> 128.0 * grid.coordinates();
              case LINF -> 16.0;
            };
    double[] left = new double[GROUP * CellGrid.CELLS];
    for (int first = 0; first < grid.coordinates(); first += GROUP) {
      int count = costs.ofGroup(first, left);
      double unit = Double.POSITIVE_INFINITY;
      for (int i = 0; i < MAX_TABLES_PER_GROUP && unit > fineEnough; i++) {
        unit = cutToCap(left, count, cap) / MAX_ENTRY;
        if (unit >= Double.MIN_NORMAL) {
          tables.add(new Table(first, take(left, count, unit), FloatBounds.below(unit / scale)));
        }
      }
    }
  }

  /** Returns the largest cost that is left. */
  private static double cutToCap(double[] left, int count, double cap) {
    // As longs, negative doubles lie below zero and the others keep their order.
    long largest = 0;
    for (int i = 0; i < count; i++) {
      long bits = Math.min(Double.doubleToRawLongBits(left[i]), Double.doubleToRawLongBits(cap));
      left[i] = Double.longBitsToDouble(Math.max(0, bits));
      largest = Math.max(largest, bits);
    }
    return Double.longBitsToDouble(largest);
  }

  /** Moves whole units from the costs into a table. */
  private byte[] take(double[] left, int count, double unit) {
    byte[] entries = new byte[Table.LENGTH];
    double perUnit = 1 / unit;
    for (int i = 0; i < count; i++) {
      int entry = (int) (left[i] * perUnit);
      entries[i] = (byte) entry;
      left[i] = costs.summed ? left[i] - entry * unit : entry < PRECISE_ENTRY ? left[i] : 0;
    }
    return entries;
  }

  @Override
  public void fill(float[] bounds, Work work) {
    CellKernel kernel = new CellKernel(grid, costs.summed);
    boolean root = costs.region.norm() == Norm.L2;
    // The region is owed one part in a million, and each table rounds a total twice.
    double margin = 1e-6 + (tables.size() + 1) * 0x1p-23;
    double factor = (root ? Math.sqrt(scale) : scale) * (1 - margin);
    for (int tile = 0; tile < grid.rows(); tile += CellGrid.TILE) {
      int end = tile + grid.tileRows(tile);
      Arrays.fill(bounds, tile, end, FloatBounds.below(costs.base / scale));
      for (Table table : tables) {
        kernel.apply(table, tile, bounds);
      }
      FloatBounds.scale(bounds, tile, end, root, factor, costs.region.slack());
    }
    work.siftedBytes += grid.bytes().byteSize();
  }
}
