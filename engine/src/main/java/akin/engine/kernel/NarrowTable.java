package akin.engine.kernel;

import static akin.engine.kernel.Lanes.least;
import static akin.engine.kernel.Lanes.leastLane;
import static akin.engine.kernel.Species.FLOATS;
import static java.lang.Float.POSITIVE_INFINITY;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShuffle;

/** A {@link WarpTable} in floats and in registers, for equal lengths and a narrow band. */
public final class NarrowTable {
  /*
   * At step t, lane l of the even anti-diagonal pairs point t + l - MIDDLE of the row with point
   * t - l + MIDDLE of the query, and the odd one takes the row's next point. Cells beyond the band or
   * the series cost infinity. Each anti-diagonal must wait for the last, so two fronts run at once, from
   * both corners, and meet in the middle.
   */
  private static final int LANES = FLOATS.length();
  private static final int MIDDLE = LANES / 2;
  private static final VectorShuffle<Float> UP = VectorShuffle.iota(FLOATS, LANES - 1, 1, true);
  private static final VectorShuffle<Float> DOWN = VectorShuffle.iota(FLOATS, 1, 1, true);

  /** The steps between two looks at whether the sum is large enough. */
  private static final int STRETCH = 8;

  private final int length;
  private final float[] reversed;
  private final float[] row;

  /** What each lane adds: on even anti-diagonals, on odd ones, and before a corner. */
  private final float[] walls = new float[3 * LANES];

  /** Both fronts' even and odd anti-diagonals. */
  private final float[] fronts = new float[4 * LANES];

  public NarrowTable(float[] query, int radius) {
    length = query.length;
    reversed = new float[length + LANES];
    row = new float[length + LANES];
    Arrays.fill(reversed, Float.NEGATIVE_INFINITY);
    Arrays.fill(row, POSITIVE_INFINITY);
    for (int j = 0; j < length; j++) {
      reversed[length - 1 - j + MIDDLE] = query[j];
    }
    for (int lane = 0; lane < LANES; lane++) {
      int skew = 2 * (lane - MIDDLE);
      walls[lane] = Math.abs(skew) <= radius ? 0 : POSITIVE_INFINITY;
      walls[LANES + lane] = Math.abs(skew + 1) <= radius ? 0 : POSITIVE_INFINITY;
      walls[2 * LANES + lane] = skew == 0 ? 0 : POSITIVE_INFINITY;
    }
  }

  public static boolean holds(int radius) {
    return radius < LANES;
  }

  /** Returns the least sum of squares along a path, or a part of it that is above enough. */
  public float leastSum(ScaledSeries series, float enough) {
    series.copyTo(row, MIDDLE);
    for (int front = 0; front < fronts.length; front += 2 * LANES) {
      load(walls, 2 * LANES).intoArray(fronts, front);
      FloatVector.broadcast(FLOATS, POSITIVE_INFINITY).intoArray(fronts, front + LANES);
    }
    for (int t = 0; t < length / 2; t += STRETCH) {
      advance(t, Math.min(length / 2, t + STRETCH));
      float sum = leastOn(0) + leastOn(2 * LANES);
      if (sum > enough) {
        return sum;
      }
    }
    if (length % 2 == 1) {
      crossMiddle();
    }
    return meet();
  }

  private void advance(int from, int to) {
    FloatVector evenWall = load(walls, 0);
    FloatVector oddWall = load(walls, LANES);
    FloatVector even = load(fronts, 0);
    FloatVector odd = load(fronts, LANES);
    FloatVector backEven = load(fronts, 2 * LANES);
    FloatVector backOdd = load(fronts, 3 * LANES);
    for (int t = from; t < to; t++) {
      int back = length - 1 - t;
      FloatVector ahead = load(reversed, back);
      FloatVector behind = load(reversed, t);
      even = cost(t, ahead, evenWall).add(least(least(even, odd), odd.rearrange(UP)));
      odd = cost(t + 1, ahead, oddWall).add(least(least(even, odd), even.rearrange(DOWN)));
      backOdd =
          cost(back + 1, behind, oddWall)
              .add(least(least(backEven, backOdd), backEven.rearrange(DOWN)));
      backEven =
          cost(back, behind, evenWall).add(least(least(backEven, backOdd), backOdd.rearrange(UP)));
    }
    even.intoArray(fronts, 0);
    odd.intoArray(fronts, LANES);
    backEven.intoArray(fronts, 2 * LANES);
    backOdd.intoArray(fronts, 3 * LANES);
  }

  /** Takes the one step that an odd length leaves over, with the forward front alone. */
  private void crossMiddle() {
    FloatVector backEven = load(fronts, 2 * LANES);
    FloatVector backOdd = load(fronts, 3 * LANES);
    advance(length / 2, length / 2 + 1);
    backEven.intoArray(fronts, 2 * LANES);
    backOdd.intoArray(fronts, 3 * LANES);
  }

  private float meet() {
    FloatVector odd = load(fronts, LANES);
    FloatVector beforeEven = least(least(load(fronts, 0), odd), odd.rearrange(UP));
    return leastLane(
        least(beforeEven.add(load(fronts, 2 * LANES)), odd.add(load(fronts, 3 * LANES))));
  }

  private float leastOn(int front) {
    return leastLane(least(load(fronts, front), load(fronts, front + LANES)));
  }

  private FloatVector cost(int at, FloatVector query, FloatVector wall) {
    FloatVector difference = load(row, at).sub(query);
    return difference.mul(difference).add(wall);
  }

  private static FloatVector load(float[] floats, int i) {
    return FloatVector.fromArray(FLOATS, floats, i);
  }
}
