package akin.engine.distance;

import akin.engine.kernel.RowMixer;
import org.ojalgo.matrix.decomposition.QR;
import org.ojalgo.matrix.store.R064Store;

/** Arithmetic on small matrices whose rows are padded for {@link RowMixer}. */
final class Matrices {
  private Matrices() {}

  /** The rows on the left need no padding, and may leave out trailing zeros. */
  static double[][] product(double[][] left, double[][] right) {
    double[][] product = RowMixer.matrix(left.length, right[right.length - 1].length);
    RowMixer mixer = new RowMixer(right.length);
    for (int i = 0; i < left.length; i++) {
      mixer.add(left[i], right, Math.min(left[i].length, right.length), product[i], 0);
    }
    return product;
  }

  static double[][] transpose(double[][] rows, int columns) {
    double[][] transposed = RowMixer.matrix(columns, rows.length);
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j < columns; j++) {
        transposed[j][i] = rows[i][j];
      }
    }
    return transposed;
  }

  /** Multiplies rows, in place, by the inverse of a lower triangular matrix. */
  static void solve(double[][] lower, double[][] rows) {
    RowMixer mixer = new RowMixer(rows.length);
    for (int i = 0; i < rows.length; i++) {
      double[] known = new double[rows[i].length];
      mixer.add(lower[i], rows, i, known, 0);
      for (int j = 0; j < known.length; j++) {
        rows[i][j] = (rows[i][j] - known[j]) / lower[i][i];
      }
    }
  }

  /** Decomposes the matrix that has these columns. */
  static QR<Double> qr(double[][] columns, int length) {
    R064Store matrix = R064Store.FACTORY.make(length, columns.length);
    for (int j = 0; j < columns.length; j++) {
      System.arraycopy(columns[j], 0, matrix.data, j * length, length);
    }
    QR<Double> qr = QR.R064.make(matrix);
    qr.decompose(matrix);
    return qr;
  }

  /** Bounds how much nearly orthonormal rows can lengthen a vector, by Gershgorin's theorem. */
  static double stretch(double[][] rows, int columns) {
    double largest = 0;
    for (double[] overlaps : product(rows, transpose(rows, columns))) {
      double sum = 0;
      for (double overlap : overlaps) {
        sum += Math.abs(overlap);
      }
      largest = Math.max(largest, sum);
    }
    return Math.sqrt(largest) * (1 + 0x1p-30);
  }

  /** Frobenius's. */
  static double norm(double[]... rows) {
    double squares = 0;
    for (double[] row : rows) {
      for (double entry : row) {
        squares += entry * entry;
      }
    }
    return Math.sqrt(squares);
  }
}
