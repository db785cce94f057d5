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
   * work ends once none is left. The cell for point i of the row is at index i + 1. A pair's squares
   * are summed in the order of the channels, before they join a path.
   */
  private static final int LANES = DOUBLES.length();

  private final int channels;
  private final int length;

  /** The query from its end, channel by channel. */
  private final double[][] reversed;

  /** The row, channel by channel. */
  private double[][] points = {{}};

  private double[][] diagonals = {};

  /** Takes a query whose points, like those of the rows, have so many values each. */
  public WarpTable(double[] query, int channels) {
    this.channels = channels;
    length = query.length / channels;
    reversed = new double[channels][length + LANES];
    for (int channel = 0; channel < channels; channel++) {
      for (int j = 0; j < length; j++) {
        reversed[channel][length - 1 - j] = query[j * channels + channel];
      }
    }
  }

  /**
   * Returns the least sum of squares along a path, or infinity if that is above the limit.
   *
   * @param radius at least the difference of the lengths
   */
  public double leastSum(double[] row, int radius, double limit) {
    int rowLength = row.length / channels;
    double straight = straightSum(row, rowLength);
    if (radius == 0) {
      return straight <= limit ? straight : POSITIVE_INFINITY;
    }
    if (points[0].length < rowLength + LANES) {
      points = new double[channels][rowLength + LANES];
      diagonals = new double[3][rowLength + LANES + 2];
    }
    split(row, rowLength);
    return fill(rowLength, radius, Math.min(limit, straight));
  }

  private void split(double[] row, int rowLength) {
    if (channels == 1) {
      System.arraycopy(row, 0, points[0], 0, rowLength);
      return;
    }
    for (int channel = 0; channel < channels; channel++) {
      for (int i = 0; i < rowLength; i++) {
        points[channel][i] = row[i * channels + channel];
      }
    }
  }

  /** Follows one path that every band holds. Rounding is monotone, so the table finds no more. */
  private double straightSum(double[] row, int rowLength) {
    double[] leading = reversed[0];
    double sum = 0;
    for (int i = 0; i < Math.max(length, rowLength); i++) {
      int at = Math.min(i, rowLength - 1) * channels;
      int j = Math.max(0, length - 1 - i);
      double difference = row[at] - leading[j];
      double pair = difference * difference;
      for (int channel = 1; channel < channels; channel++) {
        difference = row[at + channel] - reversed[channel][j];
        pair += difference * difference;
      }
      sum += pair;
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
    double[] row = points[0];
    double[] query = reversed[0];
    for (int i = first; i <= last; i += LANES) {
      DoubleVector pairs = squares(row, query, i, shift);
      for (int channel = 1; channel < channels; channel++) {
        pairs = pairs.add(squares(points[channel], reversed[channel], i, shift));
      }
      DoubleVector before =
          bits(older, i).min(bits(old, i)).min(bits(old, i + 1)).reinterpretAsDoubles();
      pairs.add(before).intoArray(now, i + 1);
    }
  }

  private static DoubleVector squares(double[] row, double[] query, int i, int shift) {
    DoubleVector difference =
        DoubleVector.fromArray(DOUBLES, row, i)
            .sub(DoubleVector.fromArray(DOUBLES, query, i + shift));
    return difference.mul(difference);
  }

  /** Sums are ordered as their bits are, whose minimum is quicker. */
  private static LongVector bits(double[] sums, int i) {
    return DoubleVector.fromArray(DOUBLES, sums, i).reinterpretAsLongs();
  }
}
