package akin.engine.sketch;

import akin.engine.kernel.KeyBlocks.Band;
import akin.engine.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How {@link LinearKeys} bound a distance: it is at least {@code gain * |F P (x - y)| - roundoff *
 * |x - y|}.
 *
 * @param rows those of F, none of which starts or ends before the one above it. One that is too
 *     short to reach the diagonal from the first column ends on the diagonal.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record KeyForm(double[][] rows, double gain, double roundoff) {
  /** Makes a query's form for a column. */
  public interface Maker {
    KeyForm make(Axes axes, Values rows);
  }

  /** Returns the form under which keys bound the Euclidean distance. */
  public static KeyForm euclidean(Axes axes) {
    double[][] identity = new double[axes.length()][];
    Arrays.fill(identity, new double[] {1});
    return new KeyForm(identity, 1 / axes.stretch(), 0);
  }

  private int firstColumn(int row) {
    return Math.max(0, row + 1 - rows[row].length);
  }

  /** Returns F times a scale, in float, with its product with a query's key as the target. */
  List<Band> bands(double scale, double[] key) {
    List<Band> bands = new ArrayList<>();
    for (int top = 0; top < rows.length; top += Band.ROWS) {
      int last = Math.min(rows.length, top + Band.ROWS) - 1;
      int first = firstColumn(top);
      float[] weights = new float[Band.ROWS * (firstColumn(last) + rows[last].length - first)];
      float[] target = new float[Band.ROWS];
      for (int i = top; i <= last; i++) {
        double sum = 0;
        for (int j = 0, column = firstColumn(i); j < rows[i].length; j++, column++) {
          float weight = (float) (scale * rows[i][j]);
          weights[Band.ROWS * (column - first) + i - top] = weight;
          sum += weight * key[column];
        }
        target[i - top] = (float) sum;
      }
      bands.add(new Band(first, weights, target));
    }
    return bands;
  }

  /** Bounds how much F lengthens a vector, whatever the signs of its entries (Schur's test). */
  double norm(int columns) {
    double[] columnSums = new double[columns];
    double rowSum = 0;
    for (int i = 0; i < rows.length; i++) {
      double sum = 0;
      for (int j = 0; j < rows[i].length; j++) {
        sum += Math.abs(rows[i][j]);
        columnSums[firstColumn(i) + j] += Math.abs(rows[i][j]);
      }
      rowSum = Math.max(rowSum, sum);
    }
    return Math.sqrt(rowSum * Arrays.stream(columnSums).max().orElse(0));
  }
}
