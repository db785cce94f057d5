package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;
import static akin.engine.kernel.Species.INTS;
import static java.lang.Float.POSITIVE_INFINITY;
import static jdk.incubator.vector.VectorOperators.MIN;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShuffle;

/** A {@link WarpTable} in floats and in registers, for equal lengths and a narrow band. */
public final class NarrowTable {
  /*
   * At step t, lane l of the even anti-diagonal pairs point t + l - MIDDLE of the row with point
   * t - l + MIDDLE of the query, and the odd one takes the row's next point. Cells beyond the band or
   * the series cost infinity. Each anti-diagonal must wait for the last, so two fronts run at once, from
   * both corners, and meet in the middle. Sums are kept as their bits, whose minimum is quicker.
   */
  private static final int LANES = FLOATS.length();
  private static final int MIDDLE = LANES / 2;
  private static final VectorShuffle<Integer> UP = VectorShuffle.iota(INTS, LANES - 1, 1, true);
  private static final VectorShuffle<Integer> DOWN = VectorShuffle.iota(INTS, 1, 1, true);

  /** The steps between two looks at whether the sum is large enough. */
  private static final int STRETCH = 16;

  private final int length;
  private final float[] reversed;
  private final float[] row;

  /** What each lane adds on even anti-diagonals, then on odd ones. */
  private final float[] walls = new float[2 * LANES];

  /** Each an even anti-diagonal, then an odd one. */
  private final int[] corner = new int[2 * LANES];

  private final int[] front = new int[2 * LANES];
  private final int[] back = new int[2 * LANES];
  private final int[] spare = new int[2 * LANES];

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
    }
    Arrays.fill(corner, Float.floatToRawIntBits(POSITIVE_INFINITY));
    corner[MIDDLE] = 0;
  }

  public static boolean holds(int radius) {
    return radius < LANES;
  }

  /** Returns the least sum of squares along a path, or a part of it that is above enough. */
  public float leastSum(ScaledSeries series, float enough) {
    series.copyTo(row, MIDDLE);
    System.arraycopy(corner, 0, front, 0, corner.length);
    System.arraycopy(corner, 0, back, 0, corner.length);
    for (int t = 0; t < length / 2; t += STRETCH) {
      advance(t, Math.min(length / 2, t + STRETCH), back);
      float sum = least(front) + least(back);
      if (sum > enough) {
        return sum;
      }
    }
    if (length % 2 == 1) { // The middle step is the front's alone.
      advance(length / 2, length / 2 + 1, spare);
    }
    return meet();
  }

  /**
   * Written out, since the JIT compiler stops inlining in so long a loop, and then boxes vectors.
   */
  private void advance(int from, int to, int[] rear) {
    FloatVector evenWall = FloatVector.fromArray(FLOATS, walls, 0);
    FloatVector oddWall = FloatVector.fromArray(FLOATS, walls, LANES);
    IntVector even = IntVector.fromArray(INTS, front, 0);
    IntVector odd = IntVector.fromArray(INTS, front, LANES);
    IntVector rearEven = IntVector.fromArray(INTS, rear, 0);
    IntVector rearOdd = IntVector.fromArray(INTS, rear, LANES);
    for (int t = from; t < to; t++) {
      int mirror = length - 1 - t;
      FloatVector ahead = FloatVector.fromArray(FLOATS, reversed, mirror);
      FloatVector gap = FloatVector.fromArray(FLOATS, row, t).sub(ahead);
      FloatVector before = even.min(odd).min(odd.rearrange(UP)).reinterpretAsFloats();
      even = gap.mul(gap).add(evenWall).add(before).reinterpretAsInts();
      gap = FloatVector.fromArray(FLOATS, row, t + 1).sub(ahead);
      before = even.min(odd).min(even.rearrange(DOWN)).reinterpretAsFloats();
      odd = gap.mul(gap).add(oddWall).add(before).reinterpretAsInts();

      FloatVector behind = FloatVector.fromArray(FLOATS, reversed, t);
      gap = FloatVector.fromArray(FLOATS, row, mirror + 1).sub(behind);
      before = rearEven.min(rearOdd).min(rearEven.rearrange(DOWN)).reinterpretAsFloats();
      rearOdd = gap.mul(gap).add(oddWall).add(before).reinterpretAsInts();
      gap = FloatVector.fromArray(FLOATS, row, mirror).sub(behind);
      before = rearEven.min(rearOdd).min(rearOdd.rearrange(UP)).reinterpretAsFloats();
      rearEven = gap.mul(gap).add(evenWall).add(before).reinterpretAsInts();
    }
    even.intoArray(front, 0);
    odd.intoArray(front, LANES);
    rearEven.intoArray(rear, 0);
    rearOdd.intoArray(rear, LANES);
  }

  private float meet() {
    IntVector odd = IntVector.fromArray(INTS, front, LANES);
    IntVector beforeEven = IntVector.fromArray(INTS, front, 0).min(odd).min(odd.rearrange(UP));
    FloatVector rearEven = IntVector.fromArray(INTS, back, 0).reinterpretAsFloats();
    FloatVector rearOdd = IntVector.fromArray(INTS, back, LANES).reinterpretAsFloats();
    IntVector byEven = beforeEven.reinterpretAsFloats().add(rearEven).reinterpretAsInts();
    IntVector byOdd = odd.reinterpretAsFloats().add(rearOdd).reinterpretAsInts();
    return Float.intBitsToFloat(byEven.min(byOdd).reduceLanes(MIN));
  }

  private static float least(int[] sums) {
    IntVector even = IntVector.fromArray(INTS, sums, 0);
    return Float.intBitsToFloat(even.min(IntVector.fromArray(INTS, sums, LANES)).reduceLanes(MIN));
  }
}
