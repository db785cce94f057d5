package akin.engine.distance;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.sketch.LinearKeys;
import akin.engine.sketch.Sketch;
import akin.engine.value.Values;

/**
 * The {@link Quadratic} distance, for a matrix that comes with a query. The keys in its sketch do
 * not depend on the matrix.
 */
public final class QueryQuadratic implements VectorDistance {
  /*
   * Short keys must allow for the worst that the other coordinates could do. Under a smooth matrix,
   * such as a Gaussian one of colours, those can cancel nearly any difference, and the bound is close
   * to 0. So unless short keys are asked for, keys keep all coordinates and the form is cut instead.
   */
  private final Quadratic quadratic;
  private final Sketch sketch;

  /**
   * Takes the matrix row by row.
   *
   * @throws IllegalArgumentException if it does not define a distance
   */
  public QueryQuadratic(int dimension, double[] matrix) {
    Quadratic form = new Quadratic(dimension, matrix);
    this.quadratic = form;
    this.sketch = LinearKeys.prefix(dimension, (_, rows) -> FormReduction.leading(form, rows));
  }

  /** As above, with the filter of Seidl and Kriegel over up to so many KLT coordinates. */
  public QueryQuadratic(int dimension, double[] matrix, int keyLength) {
    checkArgument(keyLength >= 1, "keys need a length of 1 or more, not %s", keyLength);
    Quadratic form = new Quadratic(dimension, matrix);
    this.quadratic = form;
    this.sketch =
        LinearKeys.klt(
            Math.min(dimension, keyLength), (axes, _) -> FormReduction.onKeys(form, axes));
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
    return sketch;
  }
}
