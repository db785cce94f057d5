package akin.engine.sketch;

import static com.google.common.base.Preconditions.checkState;

import akin.engine.kernel.PanelMatrix;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.R064Store;

/**
 * Finds the axes that carry most of the variance of a set of points (the Karhunen-Loeve transform).
 */
public final class Klt {
  /** The share of the variance that the axes keep. */
  private static final double KEPT_VARIANCE = 0.96;

  /** An axis with this share of the mean variance is kept in any case; noise needs all of them. */
  private static final double FLAT = 0.5;

  public static final int MAX_AXES = 1016;

  private static final int MAX_SAMPLE = 8192;

  /** The largest eigenproblem that is solved. It takes seconds, and grows with the cube. */
  private static final int MAX_ORDER = 1536;

  /** Axes with a smaller share of the variance than this are mostly rounding. */
  private static final double NEGLIGIBLE = 1e-6;

  private static final int TILE = 256;

  private Klt() {}

  public static int sampleSize(int dimension) {
    return dimension <= MAX_ORDER ? MAX_SAMPLE : MAX_ORDER;
  }

  /**
   * Returns nearly orthonormal axes for centred points, the most important first.
   *
   * @param room gives the number of axes that cost no more to keep than a given number
   */
  public static List<float[]> axes(float[][] points, IntUnaryOperator room) {
    if (points.length >= points[0].length) {
      return leadingEigenvectors(sumOfOuterProducts(points), room);
    }
    // With fewer points than dimensions, the same axes are mixtures of the points.
    return leadingEigenvectors(sumOfOuterProducts(transpose(points)), room).stream()
        .map(weights -> unitMixture(points, weights))
        .toList();
  }

  /** Returns an upper bound on how much the axes can lengthen a vector, by Gershgorin's theorem. */
  public static double stretch(List<float[]> axes) {
    double[] rowSums = new double[axes.size()];
    for (int a = 0; a < axes.size(); a++) {
      for (int b = 0; b <= a; b++) {
        double overlap = Math.abs(dot(axes.get(a), axes.get(b)));
        rowSums[a] += overlap;
        rowSums[b] += a == b ? 0 : overlap;
      }
    }
    return Math.sqrt(Arrays.stream(rowSums).max().orElse(1)) * (1 + 0x1p-20);
  }

  private static double dot(float[] a, float[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += (double) a[i] * b[i];
    }
    return sum;
  }

  private static R064Store sumOfOuterProducts(float[][] rows) {
    int order = rows[0].length;
    double[][] lower = new double[order][order];
    for (int first = 0; first < rows.length; first += TILE) {
      float[][] columns =
          transpose(Arrays.copyOfRange(rows, first, Math.min(rows.length, first + TILE)));
      try (Arena arena = Arena.ofConfined()) {
        PanelMatrix matrix =
            PanelMatrix.rounding(Arrays.asList(columns), columns[0].length, order, arena);
        for (int i = 0; i < order; i++) {
          float[] products = matrix.apply(columns[i], i + 1);
          for (int j = 0; j <= i; j++) {
            lower[i][j] += products[j];
          }
        }
      }
    }
    R064Store sum = R064Store.FACTORY.make(order, order);
    for (int i = 0; i < order; i++) {
      for (int j = 0; j < order; j++) {
        sum.set(i, j, lower[Math.max(i, j)][Math.min(i, j)]);
      }
    }
    return sum;
  }

  private static List<float[]> leadingEigenvectors(R064Store matrix, IntUnaryOperator room) {
    int order = matrix.getRowDim();
    Eigenvalue<Double> eigen = Eigenvalue.R064.make(matrix, true);
    checkState(eigen.decompose(matrix), "the eigenvectors did not converge");
    MatrixStore<Double> values = eigen.getD();
    MatrixStore<Double> vectors = eigen.getV();
    double total = IntStream.range(0, order).mapToDouble(i -> values.doubleValue(i, i)).sum();
    List<Integer> largestFirst =
        IntStream.range(0, order)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -values.doubleValue(i, i)))
            .limit(MAX_AXES)
            .toList();
    List<float[]> leading = new ArrayList<>();
    double kept = 0;
    for (int column : largestFirst) {
      double variance = values.doubleValue(column, column);
      boolean enough =
          kept >= KEPT_VARIANCE * total
              && variance < FLAT * total / order
              && leading.size() == room.applyAsInt(leading.size());
      if (enough || variance <= NEGLIGIBLE * total) {
        break;
      }
      float[] vector = new float[order];
      for (int i = 0; i < order; i++) {
        vector[i] = (float) vectors.doubleValue(i, column);
      }
      leading.add(vector);
      kept += variance;
    }
    return leading;
  }

  private static float[] unitMixture(float[][] points, float[] weights) {
    float[] mixture = new float[points[0].length];
    for (int i = 0; i < points.length; i++) {
      for (int j = 0; j < mixture.length; j++) {
        mixture[j] += weights[i] * points[i][j];
      }
    }
    float length = (float) Math.sqrt(dot(mixture, mixture));
    for (int j = 0; j < mixture.length; j++) {
      mixture[j] /= length;
    }
    return mixture;
  }

  private static float[][] transpose(float[][] rows) {
    float[][] columns = new float[rows[0].length][rows.length];
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j < columns.length; j++) {
        columns[j][i] = rows[i][j];
      }
    }
    return columns;
  }
}
