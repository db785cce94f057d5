package akin.engine.kernel;

import static akin.engine.kernel.Species.DOUBLES;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/**
 * Multiplies a vector by a matrix of doubles, as a weighted sum of the rows. Each sum is taken row
 * by row and nothing is fused, so every CPU gives the same bits. For one thread at a time.
 */
public final class RowMixer {
  private static final int LANES = DOUBLES.length();
  private static final int PANEL = 4 * LANES;

  /** The rows whose weights are not zero. Histograms have few. */
  private final int[] used;

  public RowMixer(int maxRows) {
    used = new int[maxRows];
  }

  /** Returns zeros, with the padding that rows and sums need. */
  public static double[] row(int length) {
    return new double[Layouts.roundUp(length, PANEL)];
  }

  public static double[][] matrix(int rows, int columns) {
    double[][] matrix = new double[rows][];
    Arrays.setAll(matrix, _ -> row(columns));
    return matrix;
  }

  /** Returns a matrix with room for the diagonal and what lies below it. */
  public static double[][] triangle(int order) {
    double[][] triangle = new double[order][];
    Arrays.setAll(triangle, i -> row(i + 1));
    return triangle;
  }

  /**
   * Adds the first {@code count} rows of a matrix or triangle, each times its weight, to the sums.
   * Those before column {@code from} may or may not change.
   */
  public void add(double[] weights, double[][] rows, int count, double[] sums, int from) {
    int end = 0;
    for (int i = 0; i < count; i++) {
      used[end] = i;
      end += (int) (-(Double.doubleToRawLongBits(weights[i]) & Long.MAX_VALUE) >>> 63);
    }
    for (int column = from - from % PANEL, first = 0; column < sums.length; column += PANEL) {
      while (first < end && rows[used[first]].length <= column) {
        first++;
      }
      addPanel(weights, rows, first, end, sums, column);
    }
  }

  private void addPanel(
      double[] weights, double[][] rows, int first, int end, double[] sums, int column) {
    DoubleVector a = DoubleVector.fromArray(DOUBLES, sums, column);
    DoubleVector b = DoubleVector.fromArray(DOUBLES, sums, column + LANES);
    DoubleVector c = DoubleVector.fromArray(DOUBLES, sums, column + 2 * LANES);
    DoubleVector d = DoubleVector.fromArray(DOUBLES, sums, column + 3 * LANES);
    for (int i = first; i < end; i++) {
      double[] row = rows[used[i]];
      DoubleVector weight = DoubleVector.broadcast(DOUBLES, weights[used[i]]);
      a = a.add(weight.mul(DoubleVector.fromArray(DOUBLES, row, column)));
      b = b.add(weight.mul(DoubleVector.fromArray(DOUBLES, row, column + LANES)));
      c = c.add(weight.mul(DoubleVector.fromArray(DOUBLES, row, column + 2 * LANES)));
      d = d.add(weight.mul(DoubleVector.fromArray(DOUBLES, row, column + 3 * LANES)));
    }
    a.intoArray(sums, column);
    b.intoArray(sums, column + LANES);
    c.intoArray(sums, column + 2 * LANES);
    d.intoArray(sums, column + 3 * LANES);
  }
}
