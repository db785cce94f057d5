package akin.engine.distance.emd;

import akin.engine.distance.MetricDistance;
import akin.engine.distance.Probe;
import akin.engine.sketch.Cells;
import akin.engine.sketch.Region;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.util.Arrays;

/** The distance between bins on a line: the sum of the masses that must cross each border. */
final class LineEmd extends Emd implements MetricDistance {
  private static final int MAX_KEYS = 32;

  private final int dimension;

  LineEmd(int dimension) {
    this.dimension = dimension;
  }

  @Override
  public Probe from(Value query) {
    double[] wanted = new double[dimension];
    Arrays.setAll(wanted, Histogram.of(query)::share);
    Histogram histogram = new Histogram(dimension);
    return (values, row) -> {
      histogram.load(values, row);
      double crossing = 0;
      double sum = 0;
      for (int bin = 0; bin < wanted.length - 1; bin++) {
        crossing += histogram.share(bin) - wanted[bin];
        sum += Math.abs(crossing);
      }
      return sum;
    };
  }

  @Override
  public double cost(Values values) {
    return 15 + 2.0 * dimension;
  }

  /** Each of n crossing masses is off by a few n roundings of values up to 1. */
  @Override
  public double roundoff(Value value) {
    return 0x1p-50 * dimension * (dimension + 4);
  }

  @Override
  public Sketch sketch() {
    return new Cells(
        "cumulative-mass",
        this::key,
        query -> Region.around(key(query), 1, Region.Norm.L1, 0x1p-22 * dimension));
  }

  /** The distance is L1 between cumulative masses, and pooling neighbours can only lower that. */
  private float[] key(Value value) {
    Histogram histogram = Histogram.of(value);
    float[] key = new float[Math.min(MAX_KEYS, dimension)];
    double cumulative = 0;
    for (int pool = 0, bin = 0; pool < key.length; pool++) {
      double sum = 0;
      for (; bin < (pool + 1) * dimension / key.length; bin++) {
        cumulative += histogram.share(bin);
        sum += cumulative;
      }
      key[pool] = (float) sum;
    }
    return key;
  }
}
