package akin.engine.distance;

import static akin.engine.kernel.Layouts.FLOAT;
import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.kernel.ExactKernel;
import akin.engine.kernel.RowMixer;
import akin.engine.value.Values;
import java.lang.foreign.MemorySegment;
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

  /** The rows of L. */
  final double[][] factor;

  /** The most that a true distance and the one under L differ, for each unit of |x - y|. */
  final double relativeRoundoff;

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
    double largest = 0;
    for (double entry : matrix) {
      largest = Math.max(largest, Math.abs(entry));
    }
    checkArgument(largest <= Float.MAX_VALUE, "matrix has an entry that is NaN or beyond 3.4e38");
    double[][] folded = RowMixer.triangle(dimension);
    for (int i = 0; i < dimension; i++) {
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

  /** Goes column by column, so that each is a mixture of the earlier ones. */
  private static double @Nullable [][] cholesky(double[][] folded, double ridge) {
    int order = folded.length;
    double[][] factor = RowMixer.triangle(order);
    double[][] columns = RowMixer.matrix(order, order);
    RowMixer mixer = new RowMixer(order);
    for (int j = 0; j < order; j++) {
      // The column starts out negated, so that the mixture can be added.
      double[] column = columns[j];
      for (int i = j; i < order; i++) {
        column[i] = -(i == j ? folded[i][i] + ridge : folded[i][j] / 2);
      }
      mixer.add(factor[j], columns, j, column, j);
      if (!(column[j] < 0)) {
        return null;
      }
      double pivot = Math.sqrt(-column[j]);
      for (int i = j; i < order; i++) {
        factor[i][j] = column[i] = i == j ? pivot : -column[i] / pivot;
      }
    }
    return factor;
  }

  @Override
  public Probe from(float[] query) {
    int order = query.length;
    float[] vector = new float[order];
    double[] difference = new double[order];
    double[] product = RowMixer.row(order);
    RowMixer mixer = new RowMixer(order);
    return (vectors, row) -> {
      MemorySegment.copy(vectors.data(), FLOAT, vectors.offset(row), vector, 0, order);
      for (int i = 0; i < order; i++) {
        difference[i] = (double) query[i] - vector[i];
      }
      Arrays.fill(product, 0);
      mixer.add(difference, folded, order, product, 0);
      double form = 0;
      for (int i = 0; i < order; i++) {
        form += product[i] * difference[i];
      }
      return Math.sqrt(Math.max(0, form));
    };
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
    double[] image = RowMixer.row(vector.length);
    new RowMixer(vector.length).add(L2.widen(vector, 1), factor, vector.length, image, 0);
    return Arrays.copyOf(image, vector.length);
  }
}
