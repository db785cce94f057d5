package akin.engine.distance;

import akin.engine.kernel.RowMixer;
import akin.engine.sketch.Axes;
import akin.engine.sketch.KeyForm;
import java.util.Arrays;
import org.ojalgo.matrix.decomposition.QR;
import org.ojalgo.matrix.store.R064Store;

/** Reduces a quadratic form to the greatest one on keys that never exceeds it. */
final class FormReduction {
  /*
   * For keys P x, that form is (P A^-1 P')^-1 (Seidl and Kriegel, VLDB 1997). With A = L L' and
   * Z = L^-1 P', it is F' F for the F that makes the rows of W = F Z' orthonormal. Then F P v = W L' v,
   * which is no longer than L' v.
   *
   * L includes Quadratic's ridge, so it has an inverse, but Z may be huge. So F is not trusted to be
   * accurate: W is computed from it, and how much W can lengthen a vector is measured. The errors of
   * Z and W themselves are at most n roundings of |F| |Z| |L| |v| each.
   */

  private FormReduction() {}

  static KeyForm of(Quadratic quadratic, Axes axes) {
    int order = quadratic.factor.length;
    int keys = axes.length();
    double[][] z = RowMixer.matrix(order, keys);
    for (int key = 0; key < keys; key++) {
      float[] axis = axes.rows().floats(key);
      for (int i = 0; i < order; i++) {
        z[i][key] = axis[i];
      }
    }
    solve(quadratic.factor, z);
    double[][] f = RowMixer.matrix(keys, keys);
    for (int key = 0; key < keys; key++) {
      f[key][key] = 1;
    }
    solve(gramFactor(z, keys), f);

    double[][] w = product(f, transpose(z, keys));
    double[][] overlaps = product(w, transpose(w, order));
    // By Gershgorin's theorem.
    double stretch = Math.sqrt(largestRowSum(overlaps)) * (1 + 0x1p-30);
    double error = (order + 16) * 0x1p-51 * norm(f) * norm(z) * norm(quadratic.factor);
    Arrays.setAll(f, key -> Arrays.copyOf(f[key], key + 1));
    return new KeyForm(f, 1 / stretch, quadratic.relativeRoundoff + error / stretch);
  }

  /** Multiplies rows, in place, by the inverse of a lower triangular matrix. */
  private static void solve(double[][] lower, double[][] rows) {
    RowMixer mixer = new RowMixer(rows.length);
    for (int i = 0; i < rows.length; i++) {
      double[] known = new double[rows[i].length];
      mixer.add(lower[i], rows, i, known, 0);
      for (int j = 0; j < known.length; j++) {
        rows[i][j] = (rows[i][j] - known[j]) / lower[i][i];
      }
    }
  }

  /** Returns a lower triangular factor of Z' Z. Forming that product would lose half the digits. */
  private static double[][] gramFactor(double[][] z, int keys) {
    R064Store matrix = R064Store.FACTORY.make(z.length, keys);
    for (int key = 0; key < keys; key++) {
      for (int i = 0; i < z.length; i++) {
        matrix.set(i, key, z[i][key]);
      }
    }
    QR<Double> qr = QR.R064.make(matrix);
    qr.decompose(matrix);
    return qr.getR().transpose().toRawCopy2D();
  }

  private static double[][] product(double[][] left, double[][] right) {
    double[][] product = RowMixer.matrix(left.length, right[0].length);
    RowMixer mixer = new RowMixer(right.length);
    for (int i = 0; i < left.length; i++) {
      mixer.add(left[i], right, right.length, product[i], 0);
    }
    return product;
  }

  private static double[][] transpose(double[][] rows, int columns) {
    double[][] transposed = RowMixer.matrix(columns, rows.length);
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j < columns; j++) {
        transposed[j][i] = rows[i][j];
      }
    }
    return transposed;
  }

  private static double largestRowSum(double[][] rows) {
    return Arrays.stream(rows)
        .mapToDouble(row -> Arrays.stream(row).map(Math::abs).sum())
        .max()
        .orElseThrow();
  }

  /** Frobenius's. */
  private static double norm(double[][] rows) {
    double squares = 0;
    for (double[] row : rows) {
      for (double entry : row) {
        squares += entry * entry;
      }
    }
    return Math.sqrt(squares);
  }
}
