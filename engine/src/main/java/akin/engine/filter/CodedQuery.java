package akin.engine.filter;

import static akin.engine.filter.Codebook.TOP_CLASS;
import static akin.engine.kernel.NibbleColumns.ABSENT;
import static akin.engine.kernel.NibbleColumns.LEVELS;
import static akin.engine.kernel.NibbleSieve.ALLOWANCE_UNIT;
import static akin.engine.kernel.NibbleSieve.MAX_ALLOWANCE;

import akin.engine.distance.Conversion;
import akin.engine.kernel.NibbleTables;

/**
 * A query in one basis, with the tables and limits for its latest cutoff. All segments of that
 * basis share it, so each sets the cutoff at the start of its step.
 */
final class CodedQuery {
  /** The largest budget that tables are built for, and the least that they are kept for. */
  private static final double FULL_BUDGET = (MAX_ALLOWANCE - 2.0) * ALLOWANCE_UNIT;

  private static final double COARSE_BUDGET = FULL_BUDGET / 2;

  private static final int USUAL_CLASS = LEVELS / 4;

  final float[] point;

  /** See {@link Projection#residual}. */
  final float residual;

  final NibbleTables rowTables;
  final NibbleTables centreTables;
  final byte[] allowances = new byte[LEVELS];

  final Codebook codebook;
  private final Conversion conversion;
  private final double gain;
  private final double slack;
  private final double least;

  /** Covers the rounding in the root of a float sum of squares. */
  private final double shrink;

  private double cutoff = Double.POSITIVE_INFINITY;
  private double reach = Double.POSITIVE_INFINITY;
  private double scale;
  private float budgetUnit;

  CodedQuery(float[] vector, Basis basis) {
    Rotation rotation = basis.rotation();
    Projection projection = rotation.ofQuery(vector);
    codebook = basis.codebook();
    point = projection.coordinates();
    slack = projection.slack();
    residual = projection.residual();
    conversion = rotation.distance.conversion(vector, rotation.frame.radius);
    gain = rotation.gain();
    least = rotation.distance.least();
    shrink = 1 - (rotation.width + 16) * 0x1p-23;
    rowTables =
        new NibbleTables(point, codebook.levels, codebook.meanSquares, codebook.sievedWidth);
    centreTables =
        new NibbleTables(point, codebook.levels, codebook.meanSquares, codebook.leadingWidth);
  }

  void setCutoff(double distance) {
    if (distance == cutoff) {
      return;
    }
    cutoff = distance;
    reach = gain * conversion.toMetric(distance) + slack;
    if (!prunes()) {
      return;
    }
    double largest = scale * squaredLimit(TOP_CLASS);
    if (largest < COARSE_BUDGET || largest > FULL_BUDGET + 1) {
      scale = FULL_BUDGET / squaredLimit(TOP_CLASS);
      rowTables.setScale(scale);
      budgetUnit = (float) ((1 - 0x1p-20) / scale);
    }
    for (int rowClass = ABSENT + 1; rowClass <= TOP_CLASS; rowClass++) {
      // A row at its limit must have some budget left.
      allowances[rowClass] = (byte) ((int) (scale * squaredLimit(rowClass) / ALLOWANCE_UNIT) + 1);
    }
  }

  /** Returns the tables for a search that has no cutoff, and sets their scale itself. */
  NibbleTables rowTablesAt(double wanted) {
    if (scale != wanted) {
      scale = wanted;
      rowTables.setScale(scale);
    }
    return rowTables;
  }

  /** Returns the mean squared distance to a row, over the first coordinates. */
  double usualSquare(int width) {
    double sum = 0;
    for (int j = 0; j < width; j++) {
      sum += (double) point[j] * point[j] + codebook.meanSquares[j];
    }
    return sum;
  }

  /** Tells whether the cutoff can rule anything out. No two points lie as far apart as 1e19. */
  boolean prunes() {
    return reach + codebook.errorOfClass[TOP_CLASS] < 1e19;
  }

  /** Returns the cutoff in the basis's coordinates, slack included. */
  double reach() {
    return reach;
  }

  double squaredReach() {
    return reach * reach;
  }

  private double squaredLimit(int rowClass) {
    double limit = (reach + codebook.errorOfClass[rowClass]) / shrink;
    return limit * limit;
  }

  /** Returns the squared distance that an ordinary row's 4-bit codes may have. */
  double usualLimit() {
    return squaredLimit(USUAL_CLASS);
  }

  /** Returns the budget of that row. */
  double usualBudget() {
    return scale * usualLimit();
  }

  /** Returns how far a row lies at least, in coordinates, given the square to its decoded codes. */
  double gap(double squared, double error) {
    return Math.sqrt(squared) * shrink - error;
  }

  /** Tells whether that gap is within reach. */
  boolean reaches(float squared, float error) {
    double limit = reach + error;
    return squared * shrink * shrink <= limit * limit;
  }

  /** Returns the square of a sifted row that has so much of its budget left, rounded down. */
  float spent(int rowClass, int budget) {
    return (Byte.toUnsignedInt(allowances[rowClass]) * ALLOWANCE_UNIT - budget) * budgetUnit;
  }

  /** Returns roughly what a record's square leaves out of the row's squared distance. */
  float unseen(float rowResidual, float error) {
    return Math.min(Float.MAX_VALUE / 4, residual + rowResidual + error * error + 1e-9f);
  }

  /** Returns the least gap of a row that died with up to {@code floor} of its budget left. */
  double gapOfDead(int floor) {
    double gap = reach;
    for (int rowClass = ABSENT + 1; rowClass <= TOP_CLASS; rowClass++) {
      double squared = Math.max(0, squaredLimit(rowClass) - floor / scale);
      gap = Math.min(gap, gap(squared, codebook.errorOfClass[rowClass]));
    }
    return gap;
  }

  /** Turns a gap into a lower bound on the distance. */
  double bound(double gap) {
    return gap > slack ? conversion.fromMetric((gap - slack) / gain) : least;
  }
}
