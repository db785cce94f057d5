package akin.engine.distance;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.sketch.LinearKeys;
import akin.engine.sketch.Sketch;
import akin.engine.value.Values;

/**
 * The {@link Quadratic} distance, for a matrix that comes with a query. Its sketch holds KLT keys,
 * which do not depend on the matrix.
 */
public final class QueryQuadratic implements VectorDistance {
  private static final int KEY_LENGTH = 32;

  private final Quadratic quadratic;
  private final int keyLength;

  /**
   * Takes the matrix row by row.
   *
   * @throws IllegalArgumentException if it does not define a distance
   */
  public QueryQuadratic(int dimension, double[] matrix) {
    this(dimension, matrix, KEY_LENGTH);
  }

  /** As above, with keys of a chosen length, or of the dimension if that is less. */
  public QueryQuadratic(int dimension, double[] matrix, int keyLength) {
    checkArgument(keyLength >= 1, "keys need a length of 1 or more, not %s", keyLength);
    this.quadratic = new Quadratic(dimension, matrix);
    this.keyLength = Math.min(dimension, keyLength);
  }

  @Override
  public Probe from(float[] query) {
    return quadratic.from(query);
  }

  @Override
  public double cost(Values values) {
    return quadratic.cost(values);
  }

  @Override
  public Sketch sketch() {
    return LinearKeys.klt(keyLength, axes -> FormReduction.of(quadratic, axes));
  }
}
