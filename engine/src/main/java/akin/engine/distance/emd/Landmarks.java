package akin.engine.distance.emd;

import akin.engine.distance.Bound;
import akin.engine.kernel.RowMixes;
import akin.engine.sketch.Region;
import akin.engine.value.Value;
import java.util.Arrays;

/** Bounds the distance by how far each histogram's mass lies, on average, from some chosen bins. */
final class Landmarks {
  /*
   * A move changes the length of the shortest path to a landmark by no more than the move costs. So
   * the mean length differs between two histograms by no more than their distance. This is the easy
   * half of Kantorovich and Rubinstein's duality, and holds for any ground.
   */
  private static final int COUNT = RowMixes.PANEL;

  /** The sketch takes the first so many. Each is the bin farthest from those before it. */
  private static final int INDEXED = 32;

  private final Ground ground;

  /** By bin and landmark, in units of the largest cost. */
  private final float[][] lengths;

  /** Each of two keys is a float sum of one term for each bin, and is at most 1. */
  private final double slack;

  Landmarks(Ground ground) {
    this.ground = ground;
    lengths = new float[ground.dimension][COUNT];
    slack = (ground.dimension + 8) * 0x1p-23 * ground.largest + ground.roundoff();
    double[] nearest = new double[ground.dimension];
    Arrays.fill(nearest, Double.POSITIVE_INFINITY);
    int farthest = 0;
    for (int landmark = 0; landmark < Math.min(COUNT, ground.dimension); landmark++) {
      double[] paths = shortestPaths(farthest);
      Arrays.setAll(nearest, bin -> Math.min(nearest[bin], paths[bin]));
      for (int bin = 0; bin < paths.length; bin++) {
        lengths[bin][landmark] = (float) (paths[bin] / ground.largest);
        farthest = nearest[bin] > nearest[farthest] ? bin : farthest;
      }
    }
  }

  /** Dijkstra's algorithm. */
  private double[] shortestPaths(int origin) {
    double[] paths = ground.costs[origin].clone();
    boolean[] settled = new boolean[paths.length];
    for (int via = origin; via >= 0; ) {
      settled[via] = true;
      int next = -1;
      for (int bin = 0; bin < paths.length; bin++) {
        if (!settled[bin]) {
          paths[bin] = Math.min(paths[bin], paths[via] + ground.costs[via][bin]);
          next = next < 0 || paths[bin] < paths[next] ? bin : next;
        }
      }
      via = next;
    }
    return paths;
  }

  Region region(Value query) {
    float weight = Math.max(0, Math.nextDown((float) ground.largest));
    return Region.around(shortKey(query), weight, Region.Norm.LINF, slack);
  }

  float[] shortKey(Value value) {
    return Arrays.copyOf(key(Histogram.of(value)), Math.min(INDEXED, ground.dimension));
  }

  Bound bound(Histogram query) {
    float[] wanted = key(query);
    Histogram histogram = new Histogram(ground.dimension);
    float[] shares = new float[ground.dimension];
    float[] key = new float[COUNT];
    return new Bound(
        "landmarks",
        50 + 2.0 * ground.dimension,
        (values, row, _) -> {
          measure(histogram.load(values, row), shares, key);
          return Math.max(0, RowMixes.largestGap(wanted, key) * ground.largest - slack);
        });
  }

  private float[] key(Histogram histogram) {
    float[] key = new float[COUNT];
    measure(histogram, new float[histogram.count], key);
    return key;
  }

  private void measure(Histogram histogram, float[] shares, float[] key) {
    for (int k = 0; k < histogram.count; k++) {
      shares[k] = (float) histogram.share(histogram.bins[k]);
    }
    RowMixes.sum(lengths, histogram.bins, shares, histogram.count, key);
  }
}
