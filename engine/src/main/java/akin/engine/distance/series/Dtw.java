package akin.engine.distance.series;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.distance.Distance;
import akin.engine.distance.Probe;
import akin.engine.sketch.Sketch;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import org.jspecify.annotations.Nullable;

/**
 * Dynamic time warping: the root of the summed squares along the best path that pairs the points of
 * two series in order, from both first points to both last ones. A point may have several channels,
 * which are stored together and warped together. It is not a metric.
 */
public final class Dtw implements Distance {
  final Band band;
  final boolean normalize;
  final int channels;

  private Dtw(Band band, boolean normalize, int channels) {
    this.channels = channels;
    this.band = band;
    this.normalize = normalize;
  }

  /**
   * Returns the distance.
   *
   * @param band how far paired points may lie apart, in percent of the longer series; null for any
   * @param normalize whether each series is first given a mean of 0 and a deviation of 1
   * @throws IllegalArgumentException if the band is not a number from 0 to 100
   */
  public static Dtw of(@Nullable String band, boolean normalize) {
    return of(band, normalize, 1);
  }

  /** As {@link #of(String, boolean)}, for points of one or more channels. */
  public static Dtw of(@Nullable String band, boolean normalize, int channels) {
    checkArgument(
        !normalize || channels == 1,
        "normalize is for series of one channel, not of %s; scale the channels before storing them",
        channels);
    return new Dtw(Band.parse(band == null ? "100" : band), normalize, channels);
  }

  @Override
  public Kind kind() {
    return Kind.SERIES;
  }

  @Override
  public void check(Value value) {
    if (value.bytes().length == 0) {
      throw new IllegalArgumentException("is empty, but a series needs at least one point");
    }
    int count = value.bytes().length / Float.BYTES;
    checkArgument(
        count % channels == 0,
        "has %s values, which is no multiple of the %s channels of a point",
        count,
        channels);
  }

  @Override
  public Probe from(Value query) {
    return new DtwProbe(this, points(query.floats()));
  }

  @Override
  public double cost(Values values) {
    int length = Math.max(1, (int) (values.meanLength() / Float.BYTES / channels));
    return 50 + length * (12 + band.radius(length, length) / 4.0) * (3 + channels) / 4;
  }

  @Override
  public Sketch sketch() {
    return new PaaSketch(this);
  }

  /** Returns the points that are compared. Normalised, a flat series is all zeros. */
  double[] points(float[] series) {
    // Differences from the first point are exact far from the origin, and 0 in a flat series.
    double origin = normalize ? series[0] : 0;
    double[] points = new double[series.length];
    for (int i = 0; i < points.length; i++) {
      points[i] = series[i] - origin;
    }
    if (normalize) {
      standardize(points);
    }
    return points;
  }

  private static void standardize(double[] points) {
    double sum = 0;
    for (double point : points) {
      sum += point;
    }
    double mean = sum / points.length;
    double squares = 0;
    for (double point : points) {
      squares += (point - mean) * (point - mean);
    }
    double deviation = squares > 0 ? Math.sqrt(squares / points.length) : 1;
    for (int i = 0; i < points.length; i++) {
      points[i] = (points[i] - mean) / deviation;
    }
  }
}
