package akin.engine.distance;

import akin.engine.value.Values;
import static akin.engine.kernel.Layouts.FLOAT;
import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.kernel.ExactKernel;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The root of (x - y)' A (x - y), for a fixed symmetric, positive semi-definite matrix A. */
public final class Quadratic implements EuclideanDistance {
  /*
   * True distances come from A itself. Indexes use the Cholesky factor L of A + ridge * I, under
   * which the form is Euclidean; the ridge lets a singular A factorise. The two squared distances
   * differ by at most (ridge + rounding) * |x - y|^2, so their roots differ by at most the root of
   * that. The factorisation is written out here because stored indexes rely on getting the same bits
   * back from it on every machine.
   */

  /** Relative to the trace. The last forgives a matrix that was rounded to float32. */
  private static final double[] RIDGES = {1e-13, 1e-10, 1e-7};

  /** Row i holds A[i][j] + A[j][i] for j < i, then A[i][i]. */
  private final double[][] folded;

  private final double[][] factor;
  private final double relativeRoundoff;

  /**
   * Takes A row by row.
   *
   * @throws IllegalArgumentException if it does not define a distance
   */
  public Quadratic(int dimension, double[] matrix) {
    folded = fold(dimension, matrix);
    double trace =
        IntStream.range(0, dimension).mapToDouble(i -> folded[i][i]).reduce(0, Double::sum);
    checkArgument(trace >= Float.MIN_NORMAL, "matrix is zero or not positive semi-definite");
    for (double ridge : RIDGES) {
      double[][] attempt = cholesky(folded, ridge * trace);
      if (attempt != null) {
        factor = attempt;
        relativeRoundoff = Math.sqrt((ridge + (dimension + 16) * 0x1p-50) * trace);
        return;
      }
    }
    throw new IllegalArgumentException(
        "matrix is not positive semi-definite, so some squared distances would be negative");
  }

  private static double[][] fold(int dimension, double[] matrix) {
    checkArgument(
        matrix.length == dimension * dimension,
        "matrix has %s entries, but %s dimensions need %s, row by row",
        matrix.length,
        dimension,
        dimension * dimension);
    double largest = Arrays.stream(matrix).map(Math::abs).max().orElseThrow();
    checkArgument(largest <= Float.MAX_VALUE, "matrix has an entry that is NaN or beyond 3.4e38");
    double[][] folded = new double[dimension][];
    for (int i = 0; i < dimension; i++) {
      folded[i] = new double[i + 1];
      for (int j = 0; j <= i; j++) {
        double below = matrix[i * dimension + j];
        double above = matrix[j * dimension + i];
        checkArgument(
            Math.abs(below - above) <= 1e-6 * largest,
            "matrix is not symmetric: row %s, column %s differs from its mirror image",
            i,
            j);
        folded[i][j] = i == j ? below : below + above;
      }
    }
    return folded;
  }

  private static double @Nullable [][] cholesky(double[][] folded, double ridge) {
    double[][] factor = new double[folded.length][];
    for (int i = 0; i < folded.length; i++) {
      factor[i] = new double[i + 1];
      for (int j = 0; j <= i; j++) {
        double rest = i == j ? folded[i][i] + ridge : folded[i][j] / 2;
        for (int k = 0; k < j; k++) {
          rest -= factor[i][k] * factor[j][k];
        }
        if (i == j && !(rest > 0)) {
          return null;
        }
        factor[i][j] = i == j ? Math.sqrt(rest) : rest / factor[j][j];
      }
    }
    return factor;
  }

  @Override
  public Probe from(float[] query) {
    double[] difference = new double[query.length];
    double[] product = new double[query.length];
    return (vectors, row) -> {
      long offset = vectors.offset(row);
      for (int i = 0; i < difference.length; i++) {
        difference[i] = (double) query[i] - vectors.data().get(FLOAT, offset + 4L * i);
      }
      multiply(difference, folded, product);
      double form = 0;
      for (int i = 0; i < difference.length; i++) {
        form += product[i] * difference[i];
      }
      return Math.sqrt(Math.max(0, form));
    };
  }

  /** Sums whole rows, so that the JIT can vectorise without reordering any addition. */
  private static void multiply(double[] vector, double[][] triangle, double[] product) {
    Arrays.fill(product, 0);
    for (int i = 0; i < vector.length; i++) {
      double weight = vector[i];
      if (weight != 0) {
        double[] row = triangle[i];
        for (int j = 0; j < row.length; j++) {
          product[j] += weight * row[j];
        }
      }
    }
  }

  @Override
  public double cost(Values values) {
    return 10 + values.dimension() * (8 + values.dimension() / 16.0);
  }

  @Override
  public double roundoff(float[] vector) {
    return relativeRoundoff * ExactKernel.length(vector);
  }

  @Override
  public double[] embed(float[] vector) {
    double[] image = new double[vector.length];
    multiply(L2.widen(vector, 1), factor, image);
    return image;
  }
}
