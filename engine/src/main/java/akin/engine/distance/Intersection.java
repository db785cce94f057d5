package akin.engine.distance;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.kernel.ExactTerms;
import akin.engine.sketch.Cells;
import akin.engine.sketch.Region;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;

/**
 * One minus the sum of the minima of two histograms, each scaled to unit mass (Swain and Ballard,
 * 1991). It is computed as half their L1 distance, which is accurate for close histograms and
 * exactly 0 from one to itself.
 */
public final class Intersection implements VectorDistance, MetricDistance {
  /** Rounding to float moves the query's key by at most this share of its mass of 1. */
  private static final double KEY_SLACK = 0x1p-24;

  @Override
  public Probe from(float[] query) {
    double[] unit = L2.widen(query, 1 / ExactTerms.mass(query));
    double[] origin = new double[query.length];
    return (vectors, row) -> {
      long offset = vectors.offset(row);
      double scale = 1 / ExactTerms.sumOfGaps(origin, vectors.data(), offset, 1);
      return Math.min(1, ExactTerms.sumOfGaps(unit, vectors.data(), offset, scale) / 2);
    };
  }

  @Override
  public double cost(Values values) {
    return 15 + values.dimension() / 5.0;
  }

  @Override
  public void check(Value value) {
    float[] histogram = value.floats();
    for (int i = 0; i < histogram.length; i++) {
      checkArgument(
          histogram[i] >= 0,
          "has a negative entry at position %s, but the intersection distance compares histograms",
          i);
    }
    checkArgument(
        ExactTerms.mass(histogram) > 0,
        "is all zeros, so it has no mass for the intersection distance");
  }

  /** As for {@link L1}, with as many roundings again for the mass. */
  @Override
  public double roundoff(Value value) {
    return (value.bytes().length / Float.BYTES + 16) * 0x1p-51;
  }

  @Override
  public Sketch sketch() {
    return new Cells(
        "unit-cells",
        Intersection::key,
        query -> Region.around(key(query), 0.5f, Region.Norm.L1, KEY_SLACK));
  }

  private static float[] key(Value value) {
    float[] histogram = value.floats();
    double scale = 1 / ExactTerms.mass(histogram);
    for (int i = 0; i < histogram.length; i++) {
      histogram[i] = (float) (scale * histogram[i]);
    }
    return histogram;
  }
}
