package akin.engine.distance;

import static akin.engine.distance.Matrices.norm;
import static akin.engine.distance.Matrices.product;
import static akin.engine.distance.Matrices.transpose;

import akin.engine.kernel.RowMixer;
import akin.engine.sketch.Axes;
import akin.engine.sketch.KeyForm;
import akin.engine.sketch.Sample;
import akin.engine.value.Values;
import java.util.Arrays;

/** Reduces a quadratic form to a cheaper one on keys, which never exceeds it. */
final class FormReduction {
  /*
   * With A = L L', the distance is the length of L' v, and no W with orthonormal rows makes that
   * longer. So each reduction finds an F with F P = W L'. Neither trusts W to be orthonormal: how much
   * it can lengthen a vector is measured. L includes Quadratic's ridge, so it always has an inverse.
   */
  private static final int DIRECTIONS = 8;
  private static final int SAMPLE = 128;

  private FormReduction() {}

  /**
   * Returns the greatest such form on keys P x, which is (P A^-1 P')^-1 (Seidl and Kriegel, VLDB
   * 1997). With Z = L^-1 P' = Q R, it is F' F for F = R'^-1, and W = F Z'.
   */
  static KeyForm onKeys(Quadratic quadratic, Axes axes) {
    int order = quadratic.factor.length;
    int keys = axes.length();
    double[][] p = new double[keys][];
    Arrays.setAll(p, key -> L2.widen(axes.rows().floats(key), 1));
    double[][] z = transpose(p, order);
    Matrices.solve(quadratic.factor, z);
    double[][] columns = transpose(z, keys);
    double[][] f = RowMixer.matrix(keys, keys);
    for (int key = 0; key < keys; key++) {
      f[key][key] = 1;
    }
    Matrices.solve(Matrices.qr(columns, order).getR().transpose().toRawCopy2D(), f);
    Arrays.setAll(f, key -> Arrays.copyOf(f[key], key + 1));
    return bound(quadratic, f, product(f, columns), norm(f) * norm(z));
  }

  /**
   * Returns the form on whole vectors that keeps the few directions in which the rows differ most.
   */
  static KeyForm leading(Quadratic quadratic, Values rows) {
    int order = quadratic.factor.length;
    int count = Math.min(order, DIRECTIONS);
    // One step of subspace iteration, from the first of the differences.
    double[][] differences = product(differences(rows), quadratic.factor);
    double[][] overlaps = product(Arrays.copyOf(differences, count), transpose(differences, order));
    double[][] q = Matrices.qr(product(overlaps, differences), order).getQ().toRawCopy2D();
    double[][] w = transpose(q, count);
    double[][] f = transpose(product(quadratic.factor, transpose(w, order)), count);
    Arrays.setAll(f, i -> Arrays.copyOf(f[i], order));
    return bound(quadratic, f, w, norm(w));
  }

  /**
   * Returns differences between rows, at unit length so that outliers count no more than others.
   */
  private static double[][] differences(Values rows) {
    Sample sample = new Sample(rows, SAMPLE + 1);
    double[][] differences = new double[SAMPLE][];
    for (int i = 0; i < SAMPLE; i++) {
      double[] difference = L2.widen(sample.vector(i), 1);
      float[] next = sample.vector(i + 1);
      Arrays.setAll(difference, j -> difference[j] - next[j]);
      double scale = 1 / Math.max(norm(difference), Float.MIN_VALUE);
      Arrays.setAll(difference, j -> scale * difference[j]);
      differences[i] = difference;
    }
    return differences;
  }

  /** F P and W L' differ by at most 2 n roundings of |L| times the size of the other operands. */
  private static KeyForm bound(Quadratic quadratic, double[][] f, double[][] w, double operands) {
    int order = quadratic.factor.length;
    double gain = 1 / Matrices.stretch(w, order);
    double error = (order + 16) * 0x1p-51 * operands * norm(quadratic.factor);
    return new KeyForm(f, gain, quadratic.relativeRoundoff + gain * error);
  }
}
