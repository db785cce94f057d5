package akin.engine.sketch;

import akin.engine.kernel.KeyBlocks;
import akin.engine.value.Values;
import java.util.Arrays;

/**
 * How {@link LinearKeys} bound a distance: it is at least {@code gain * |F P (x - y)| - roundoff *
 * |x - y|}.
 *
 * @param rows those of F, each from its {@link KeyBlocks#firstColumn}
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

  /** Bounds how much F lengthens a vector, whatever the signs of its entries (Schur's test). */
  double norm(int columns) {
    double[] columnSums = new double[columns];
    double rowSum = 0;
    for (int i = 0; i < rows.length; i++) {
      double sum = 0;
      for (int j = 0; j < rows[i].length; j++) {
        sum += Math.abs(rows[i][j]);
        columnSums[KeyBlocks.firstColumn(i, rows[i].length) + j] += Math.abs(rows[i][j]);
      }
      rowSum = Math.max(rowSum, sum);
    }
    return Math.sqrt(rowSum * Arrays.stream(columnSums).max().orElse(0));
  }
}
