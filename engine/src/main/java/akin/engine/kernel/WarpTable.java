package akin.engine.kernel;

import static akin.engine.kernel.Species.DOUBLES;
import static java.lang.Double.POSITIVE_INFINITY;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;

/** The sums behind every reported {@code dtw} distance, for one query and one thread. */
public final class WarpTable {
  /*
   * The table is filled by anti-diagonals, whose cells do not depend on each other, and only the last
   * three are kept. Each cell takes one addition, so the vectors' width cannot change a result. Cells
   * above the limit are trimmed from both ends, as in PrunedDTW (Silva and Batista, SDM 2016), and the
   * work ends once none is left. The cell for point i of the row is at index i + 1.
   */
  private static final int LANES = DOUBLES.length();

  private final int length;
  private final double[] reversed;
  private double[] points = {};
  private double[][] diagonals = {};

  public WarpTable(double[] query) {
    length = query.length;
    reversed = new double[length + LANES];
    for (int j = 0; j < length; j++) {
      reversed[length - 1 - j] = query[j];
    }
  }

  /**
   * Returns the least sum of squares along a path, or infinity if that is above the limit.
   *
   * @param radius at least the difference of the lengths
   */
  public double leastSum(double[] row, int radius, double limit) {
    double straight = straightSum(row);
    if (radius == 0) {
      return straight <= limit ? straight : POSITIVE_INFINITY;
    }
    if (points.length < row.length + LANES) {
      points = new double[row.length + LANES];
      diagonals = new double[3][points.length + 2];
    }
    System.arraycopy(row, 0, points, 0, row.length);
    return fill(row.length, radius, Math.min(limit, straight));
  }

  /** Follows one path that every band holds. Rounding is monotone, so the table finds no more. */
  private double straightSum(double[] row) {
    double sum = 0;
    for (int i = 0; i < Math.max(length, row.length); i++) {
      double difference = row[Math.min(i, row.length - 1)] - reversed[Math.max(0, length - 1 - i)];
      sum += difference * difference;
    }
    return sum;
  }

  private double fill(int rowLength, int radius, double limit) {
    double[] older = diagonals[0];
    double[] old = diagonals[1];
    double[] now = diagonals[2];
    Arrays.fill(old, 0, 2, POSITIVE_INFINITY);
    older[0] = 0;
    int first = 0;
    int last = 0;
    for (int k = 0; k < rowLength + length - 1; k++) {
      first = Math.max(first, Math.max(k - length + 1, (k - radius + 1) >> 1));
      last = Math.min(last, Math.min(rowLength - 1, (k + radius) >> 1));
      if (first > last) {
        return POSITIVE_INFINITY;
      }
      step(older, old, now, first, last, length - 1 - k);
      now[first] = POSITIVE_INFINITY;
      now[last + 2] = POSITIVE_INFINITY;
      while (first <= last && now[first + 1] > limit && old[first] > limit) {
        first++;
      }
      last++;
      while (last >= first && now[last] > limit && old[last] > limit) {
        last--;
      }
      double[] spare = older;
      older = old;
      old = now;
      now = spare;
    }
    return old[rowLength] <= limit ? old[rowLength] : POSITIVE_INFINITY;
  }

  private void step(double[] older, double[] old, double[] now, int first, int last, int shift) {
    for (int i = first; i <= last; i += LANES) {
      DoubleVector difference =
          DoubleVector.fromArray(DOUBLES, points, i)
              .sub(DoubleVector.fromArray(DOUBLES, reversed, i + shift));
      DoubleVector before =
          bits(older, i).min(bits(old, i)).min(bits(old, i + 1)).reinterpretAsDoubles();
      difference.mul(difference).add(before).intoArray(now, i + 1);
    }
  }

  /** Sums are ordered as their bits are, whose minimum is quicker. */
  private static LongVector bits(double[] sums, int i) {
    return DoubleVector.fromArray(DOUBLES, sums, i).reinterpretAsLongs();
  }
}
