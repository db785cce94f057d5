package akin.engine.distance.series;

import akin.engine.kernel.Envelope;
import akin.engine.kernel.NarrowTable;
import akin.engine.kernel.ScaledSeries;
import akin.engine.value.Values;
import org.jspecify.annotations.Nullable;

/** One query's lower bounds, in float arithmetic. */
final class WarpBounds {
  /*
   * Every path pairs the first points and the last (LB_Kim; Kim, Park and Chu, ICDE 2001). It pairs
   * each other point of the row with one inside the query's envelope (LB_Keogh; Keogh, VLDB 2002). What
   * is left of those pairs still pairs each point of the query with one inside the envelope of the row's
   * projection (LB_Improved; Lemire, Pattern Recognition 2009). So the three sums add up. They do so
   * over the channels too, since one path serves them all.
   *
   * A float sum of n squares is off by n roundings of itself. Z-scores in floats are off by 2^-19 of
   * their norm, the root of the length, and a path uses each of them at most 2 * radius + 1 times.
   */
  private final Dtw dtw;
  private final float[] query;
  private final float[] paddedQuery;
  private final Envelope envelope;
  private final Envelope rowEnvelope;
  private final ScaledSeries series = new ScaledSeries();
  private final Moments moments = new Moments();
  private @Nullable NarrowTable narrowTable;
  private float[] points = {};

  /** The values in the rows that the envelope and the following are for. */
  private int length;

  private int radius;
  private double shrink;
  private double slack;

  WarpBounds(Dtw dtw, double[] query) {
    this.dtw = dtw;
    this.query = narrow(query);
    envelope = new Envelope(dtw.channels);
    rowEnvelope = new Envelope(dtw.channels);
    paddedQuery = Envelope.room(query.length);
    System.arraycopy(this.query, 0, paddedQuery, 0, query.length);
  }

  static float[] narrow(double[] points) {
    float[] floats = new float[points.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) points[i];
    }
    return floats;
  }

  /** Returns the radius in points, for a row of so many values. */
  int radius(int rowLength) {
    return rowLength == length
        ? radius
        : dtw.band.radius(query.length / dtw.channels, rowLength / dtw.channels);
  }

  double keogh(Values values, int row, double limit) {
    if (!open(values, row)) {
      return 0;
    }
    float enough = toSum(limit);
    float ends = ends();
    return toBound(ends + series.squaredGaps(envelope, enough - ends));
  }

  double improved(Values values, int row, double limit) {
    if (!open(values, row)) {
      return 0;
    }
    series.copyTo(points, 0);
    float sum = ends() + envelope.project(points);
    if (sum <= toSum(limit)) {
      rowEnvelope.wrap(points, length / dtw.channels, radius, query.length / dtw.channels);
      sum += rowEnvelope.squaredGaps(paddedQuery);
    }
    return toBound(sum);
  }

  /** Returns nearly the distance itself if the band is narrow enough to be quick, and else 0. */
  double table(Values values, int row, double limit) {
    if (dtw.channels > 1
        || !open(values, row)
        || length != query.length
        || !NarrowTable.holds(radius)) {
      return 0;
    }
    if (narrowTable == null) {
      narrowTable = new NarrowTable(query, radius);
    }
    return toBound(narrowTable.leastSum(series, toSum(limit)));
  }

  private boolean open(Values values, int row) {
    series.open(values.data(), values.offset(row), values.length(row) / Float.BYTES);
    if (series.length() != length) {
      fit(series.length());
    }
    return !dtw.normalize || moments.normalize(values, row, series);
  }

  private void fit(int rowLength) {
    radius = radius(rowLength);
    length = rowLength;
    envelope.wrap(query, query.length / dtw.channels, radius, length / dtw.channels);
    points = Envelope.room(length);
    int terms = length + query.length;
    shrink = Math.max(0, 1 - (terms + 16) * 0x1p-24);
    double underflow = Math.sqrt(terms * 0x1p-148);
    slack = dtw.normalize ? 0x1p-19 * Math.sqrt(2.0 * terms * (2.0 * radius + 1)) : underflow;
  }

  private float ends() {
    float sum = ends(0);
    for (int i = 1; i < dtw.channels; i++) {
      sum += ends(i);
    }
    return sum;
  }

  /** Returns the squares of the i-th values from the start and from the end. */
  private float ends(int i) {
    float first = series.get(i) - query[i];
    float last = series.get(length - 1 - i) - query[query.length - 1 - i];
    return first * first + (length + query.length > 2 * dtw.channels ? last * last : 0);
  }

  /** A sum that overflowed is at least the largest float. */
  private double toBound(float sum) {
    double bound = Math.sqrt(sum < Float.MAX_VALUE ? sum : Float.MAX_VALUE) * shrink - slack;
    return bound > 0 ? bound : 0;
  }

  /** Returns a sum that gives a bound above the limit. */
  private float toSum(double limit) {
    double root = (limit + slack) * (3 - 2 * shrink);
    return (float) (root * root);
  }
}
