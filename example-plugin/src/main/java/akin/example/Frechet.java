package akin.example;

import akin.engine.distance.MetricDistance;
import akin.engine.distance.Probe;
import akin.engine.sketch.Cells;
import akin.engine.sketch.Region;
import akin.engine.sketch.Sketch;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.util.Arrays;

/**
 * The discrete Frechet distance between tracks, each a series x0, y0, x1, y1 and so on: the
 * shortest leash that lets two walkers pass all points of their tracks in order, never stepping
 * back.
 */
final class Frechet implements MetricDistance {
  /*
   * The walkers start together, end together, and each passes its furthest point in any direction
   * while the other is no further than its own. So along one direction, the two tracks' first, last,
   * least and greatest positions each differ by no more than the leash. Those are the key.
   */
  private static final int[][] DIRECTIONS = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
  private static final int PER_DIRECTION = 4;

  @Override
  public Kind kind() {
    return Kind.SERIES;
  }

  @Override
  public void check(Value value) {
    int length = value.floats().length;
    if (length == 0 || length % 2 != 0) {
      throw new IllegalArgumentException(
          "has " + length + " numbers, but a track needs one or more pairs of x and y");
    }
  }

  @Override
  public Probe from(Value query) {
    return new FrechetProbe(query.floats());
  }

  /** A few nanoseconds for each pair of points. */
  @Override
  public double cost(Values values) {
    double points = values.meanLength() / (2 * Float.BYTES);
    return 30 + 3 * points * points;
  }

  /** The result is the distance between two points, which takes a few roundings. */
  @Override
  public double roundoff(Value value) {
    double largest = 0;
    for (float coordinate : value.floats()) {
      largest = Math.max(largest, Math.abs(coordinate));
    }
    return 0x1p-48 * largest;
  }

  @Override
  public Sketch sketch() {
    return new Cells("frechet-extents", Frechet::key, Frechet::region);
  }

  private static float[] key(Value value) {
    float[] track = value.floats();
    float[] key = new float[PER_DIRECTION * DIRECTIONS.length];
    int at = 0;
    for (int[] direction : DIRECTIONS) {
      // Each position is rounded once, which is what Cells allows for.
      float[] positions = new float[track.length / 2];
      for (int i = 0; i < positions.length; i++) {
        positions[i] = direction[0] * track[2 * i] + direction[1] * track[2 * i + 1];
      }
      key[at++] = positions[0];
      key[at++] = positions[positions.length - 1];
      Arrays.sort(positions);
      key[at++] = positions[0];
      key[at++] = positions[positions.length - 1];
    }
    return key;
  }

  /** The query's key is rounded too, so its region reaches a step to each side. */
  private static Region region(Value query) {
    float[] key = key(query);
    float[] low = new float[key.length];
    float[] high = new float[key.length];
    float[] weights = new float[key.length];
    for (int j = 0; j < key.length; j++) {
      int[] direction = DIRECTIONS[j / PER_DIRECTION];
      low[j] = Math.nextDown(key[j]);
      high[j] = Math.nextUp(key[j]);
      weights[j] = (float) (1 / Math.hypot(direction[0], direction[1]));
    }
    return new Region(low, high, weights, Region.Norm.LINF, 0);
  }
}
