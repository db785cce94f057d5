package akin.engine.distance.series;

import akin.engine.distance.Bound;
import akin.engine.distance.Probe;
import akin.engine.kernel.WarpTable;
import akin.engine.value.Values;
import java.util.List;

/** One query's warping distances. */
final class DtwProbe implements Probe {
  private final Dtw dtw;
  private final WarpTable table;
  private final WarpBounds floats;
  private final List<Bound> bounds;

  DtwProbe(Dtw dtw, double[] query) {
    this.dtw = dtw;
    table = new WarpTable(query, dtw.channels);
    floats = new WarpBounds(dtw, query);
    bounds =
        List.of(
            new Bound("LB_Keogh", 15 + query.length / 8.0, floats::keogh),
            new Bound("LB_Improved", 40.0 + query.length, floats::improved));
  }

  @Override
  public double distanceTo(Values values, int row) {
    return distanceWithin(values, row, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distanceWithin(Values values, int row, double limit) {
    if (limit < Double.POSITIVE_INFINITY && floats.table(values, row, limit) > limit) {
      return Double.POSITIVE_INFINITY;
    }
    double[] points = dtw.points(values.floats(row));
    double squaredLimit = Math.nextUp(limit * limit * (1 + 0x1p-50));
    return Math.sqrt(table.leastSum(points, floats.radius(points.length), squaredLimit));
  }

  @Override
  public List<Bound> bounds() {
    return bounds;
  }
}
