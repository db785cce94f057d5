package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.LT;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/**
 * For each position, the range of a series' points within a radius. The range at the first and the
 * last position is everything, since warping pairs those in a known way. Each channel has its own
 * ranges, which are interleaved as the series is.
 */
public final class Envelope {
  private static final int LANES = FLOATS.length();

  private final int channels;
  private float[] low = {};
  private float[] high = {};
  private int size;

  public Envelope(int channels) {
    this.channels = channels;
  }

  /**
   * Returns an array for so many values, padded as {@link #project} and {@link #squaredGaps} need.
   */
  public static float[] room(int length) {
    return new float[Layouts.roundUp(length, LANES)];
  }

  /** Becomes the envelope of the first {@code length} points, at one or more positions. */
  public void wrap(float[] series, int length, int radius, int positions) {
    size = positions * channels;
    int width = 2 * radius + 1;
    int padded = channels * Math.max(radius + length, positions + width - 1);
    if (low.length < padded + LANES) {
      low = new float[padded + LANES];
      high = new float[padded + LANES];
    }
    repeat(series, 0, 0, channels * radius);
    System.arraycopy(series, 0, low, channels * radius, channels * length);
    repeat(series, length - 1, channels * (radius + length), padded);
    System.arraycopy(low, 0, high, 0, padded);
    for (int covered = 1; covered < width; covered *= 2) {
      int step = Math.min(covered, width - covered);
      widen(low, high, channels * step, channels * (positions + width - covered - step));
    }
    open(0, channels);
    open(size - channels, size + LANES);
  }

  private void repeat(float[] series, int point, int from, int to) {
    if (channels == 1) {
      Arrays.fill(low, from, to, series[point]);
      return;
    }
    for (int at = from; at < to; at += channels) {
      System.arraycopy(series, point * channels, low, at, channels);
    }
  }

  private void open(int from, int to) {
    Arrays.fill(low, from, to, Float.NEGATIVE_INFINITY);
    Arrays.fill(high, from, to, Float.POSITIVE_INFINITY);
  }

  /** Joins each range with a later one. Doubling beats a deque, whose branches are mispredicted. */
  private static void widen(float[] low, float[] high, int step, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector floor = FloatVector.fromArray(FLOATS, low, i);
      FloatVector nextFloor = FloatVector.fromArray(FLOATS, low, i + step);
      floor.blend(nextFloor, nextFloor.compare(LT, floor)).intoArray(low, i);
      FloatVector ceiling = FloatVector.fromArray(FLOATS, high, i);
      FloatVector nextCeiling = FloatVector.fromArray(FLOATS, high, i + step);
      ceiling.blend(nextCeiling, ceiling.compare(LT, nextCeiling)).intoArray(high, i);
    }
  }

  public float low(int position) {
    return low[position];
  }

  public float high(int position) {
    return high[position];
  }

  /** Blends, since a minimum of floats spends several instructions on NaN and -0.0. */
  FloatVector clamp(FloatVector points, int position) {
    FloatVector floor = FloatVector.fromArray(FLOATS, low, position);
    FloatVector ceiling = FloatVector.fromArray(FLOATS, high, position);
    return points
        .blend(floor, points.compare(LT, floor))
        .blend(ceiling, ceiling.compare(LT, points));
  }

  float clamp(float point, int position) {
    return Math.min(Math.max(point, low[position]), high[position]);
  }

  /** Moves each point into its range, and returns the sum of the squared moves. */
  public float project(float[] points) {
    return gaps(points, true);
  }

  /** Returns the sum of the squares of how far each point lies outside its range. */
  public float squaredGaps(float[] points) {
    return gaps(points, false);
  }

  private float gaps(float[] points, boolean close) {
    FloatVector sums = FloatVector.zero(FLOATS);
    for (int i = 0; i < size; i += LANES) {
      FloatVector point = FloatVector.fromArray(FLOATS, points, i);
      FloatVector inside = clamp(point, i);
      FloatVector gap = point.sub(inside);
      sums = sums.add(gap.mul(gap));
      if (close) {
        inside.intoArray(points, i);
      }
    }
    return sums.reduceLanes(ADD);
  }
}
