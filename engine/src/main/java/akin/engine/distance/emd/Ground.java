package akin.engine.distance.emd;

import static com.google.common.base.Preconditions.checkArgument;

/** The cost of moving a unit of mass between any two bins. */
final class Ground {
  /** Forgives a matrix that was rounded to float32. */
  private static final double TOLERANCE = 1e-6;

  final int dimension;
  final double[][] costs;

  /** The largest cost, or 1 if all are 0. */
  final double largest;

  /** The most that a direct move costs, as a multiple of one by way of a third bin. */
  private final double stretch;

  Ground(int dimension, double[] matrix) {
    checkArgument(
        matrix.length == (long) dimension * dimension,
        "matrix has %s entries, but %s dimensions need %s, row by row",
        matrix.length,
        dimension,
        (long) dimension * dimension);
    this.dimension = dimension;
    costs = new double[dimension][dimension];
    double most = 0;
    for (int i = 0; i < dimension; i++) {
      for (int j = 0; j <= i; j++) {
        double above = entry(matrix, j, i);
        double below = entry(matrix, i, j);
        if (Math.abs(above - below) > TOLERANCE * above) {
          throw refusal(above, j, i, "it must be symmetric, and the mirror image is " + below);
        }
        costs[i][j] = (above + below) / 2;
        costs[j][i] = costs[i][j];
        most = Math.max(most, costs[i][j]);
      }
    }
    largest = most > 0 ? most : 1;
    stretch = stretch(costs);
  }

  private double entry(double[] matrix, int row, int column) {
    double cost = matrix[row * dimension + column];
    if (!(cost >= 0 && cost <= Float.MAX_VALUE)) {
      throw refusal(cost, row, column, "a ground distance must be from 0 to 3.4e38");
    }
    if (row == column && cost != 0) {
      throw refusal(cost, row, column, "the distance from a bin to itself must be 0");
    }
    return cost;
  }

  private static IllegalArgumentException refusal(double cost, int row, int column, String rule) {
    return new IllegalArgumentException(
        "matrix has %s at row %s, column %s, but %s".formatted(cost, row, column, rule));
  }

  /** Stops as soon as the result shows that the costs are no metric. */
  private static double stretch(double[][] costs) {
    double most = 1;
    for (int i = 0; i < costs.length && most <= 1 + TOLERANCE; i++) {
      for (int j = 0; j < i; j++) {
        double detour = shortestDetour(costs[i], costs[j]);
        if (detour < costs[i][j]) {
          most = Math.max(most, costs[i][j] / detour);
        }
      }
    }
    return most;
  }

  private static double shortestDetour(double[] from, double[] to) {
    double least = Double.POSITIVE_INFINITY;
    for (int via = 0; via < from.length; via++) {
      least = Math.min(least, from[via] + to[via]);
    }
    return least;
  }

  boolean isMetric() {
    return stretch <= 1 + TOLERANCE;
  }

  /** Tells whether mass that both histograms have in a bin may stay there at no loss. */
  boolean letsSharedMassStay() {
    return stretch <= 1 + 0x1p-49;
  }

  /** Returns what, added to every move, would make the triangle inequality hold exactly. */
  double excess() {
    return (stretch - 1 + 0x1p-50) * largest;
  }

  /** Returns how far a computed distance may lie from the exact optimum. */
  double roundoff() {
    return 8.0 * (dimension + 4) / Shipment.units(dimension) * largest + 0x1p-1060;
  }
}
