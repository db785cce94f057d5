package akin.engine.distance;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.kernel.ExactTerms;
import akin.engine.kernel.FloatBounds;
import akin.engine.sketch.Cells;
import akin.engine.sketch.Region;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.util.Arrays;

/**
 * The root of the sum of {@code w[i] * (x[i] - y[i])^2}, for weights that come with a query. Its
 * sketch does not depend on them.
 */
public final class WeightedL2 implements VectorDistance {
  private final double[] weights;

  /**
   * Takes a weight for each dimension.
   *
   * @throws IllegalArgumentException if they define no distance
   */
  public WeightedL2(double[] weights) {
    this.weights = weights.clone();
    for (int i = 0; i < weights.length; i++) {
      // The limit keeps every distance finite.
      checkArgument(
          weights[i] <= Float.MAX_VALUE && Double.isFinite(weights[i]),
          "the weight at position %s is NaN, infinite or beyond 3.4e38",
          i);
      checkArgument(weights[i] >= 0, "the weight at position %s is negative", i);
    }
    checkArgument(
        Arrays.stream(weights).anyMatch(weight -> weight > 0),
        "the weights are all zero; at least one must be positive");
  }

  @Override
  public Probe from(float[] query) {
    double[] point = L2.widen(query, 1);
    return (vectors, row) ->
        Math.sqrt(ExactTerms.weightedSquares(point, weights, vectors.data(), vectors.offset(row)));
  }

  @Override
  public double cost(Values values) {
    return 5 + values.dimension() / 8.0;
  }

  @Override
  public void check(Value value) {
    int dimension = value.bytes().length / Float.BYTES;
    checkArgument(
        dimension == weights.length,
        "has %s dimensions, but there are %s weights",
        dimension,
        weights.length);
  }

  @Override
  public Sketch sketch() {
    return Cells.ofCoordinates(
        query -> {
          float[] roots = new float[weights.length];
          for (int i = 0; i < roots.length; i++) {
            roots[i] = FloatBounds.below(Math.sqrt(weights[i]));
          }
          return new Region(query, query, roots, Region.Norm.L2, 0);
        });
  }
}
