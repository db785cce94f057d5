package akin.example;

import akin.engine.distance.Bound;
import akin.engine.distance.Probe;
import akin.engine.value.Values;
import java.util.Arrays;
import java.util.List;

/** Computes {@link Frechet} distances from one track, after Eiter and Mannila (1994). */
final class FrechetProbe implements Probe {
  private final float[] query;

  /**
   * For each point of the query, the squared leash that gets there with the row's current point.
   */
  private final double[] leashes;

  /** The query's least x and y, then its greatest. */
  private final float[] box;

  FrechetProbe(float[] query) {
    this.query = query;
    this.leashes = new double[query.length / 2];
    this.box = new float[] {query[0], query[1], query[0], query[1]};
    for (int i = 0; i < query.length; i++) {
      box[i % 2] = Math.min(box[i % 2], query[i]);
      box[i % 2 + 2] = Math.max(box[i % 2 + 2], query[i]);
    }
  }

  @Override
  public double distanceTo(Values values, int row) {
    return distanceWithin(values, row, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distanceWithin(Values values, int row, double limit) {
    float[] track = values.floats(row);
    Arrays.fill(leashes, Double.POSITIVE_INFINITY);
    for (int i = 0; i < track.length; i += 2) {
      double diagonal = i == 0 ? 0 : Double.POSITIVE_INFINITY;
      double before = Double.POSITIVE_INFINITY;
      double shortest = Double.POSITIVE_INFINITY;
      for (int j = 0; j < leashes.length; j++) {
        double arrival = Math.min(before, Math.min(diagonal, leashes[j]));
        diagonal = leashes[j];
        before = Math.max(arrival, square(track, i, query[2 * j], query[2 * j + 1]));
        leashes[j] = before;
        shortest = Math.min(shortest, before);
      }
      // Every walk passes this point of the row, and a leash never gets shorter.
      if (Math.sqrt(shortest) > limit) {
        return Math.sqrt(shortest);
      }
    }
    return Math.sqrt(leashes[leashes.length - 1]);
  }

  @Override
  public List<Bound> bounds() {
    return List.of(
        new Bound(
            "ends and box", 20 + query.length, (values, row, _) -> endsAndBox(values.floats(row))));
  }

  /**
   * The ends are paired, and each point is paired with one in the query's box. This needs no slack:
   * it rounds as the true distance does, and rounding never reverses an order.
   */
  private double endsAndBox(float[] track) {
    double leash =
        Math.max(
            square(track, 0, query[0], query[1]),
            square(track, track.length - 2, query[query.length - 2], query[query.length - 1]));
    for (int i = 0; i < track.length; i += 2) {
      float x = Math.clamp(track[i], box[0], box[2]);
      float y = Math.clamp(track[i + 1], box[1], box[3]);
      leash = Math.max(leash, square(track, i, x, y));
    }
    return Math.sqrt(leash);
  }

  private static double square(float[] track, int at, double x, double y) {
    return (track[at] - x) * (track[at] - x) + (track[at + 1] - y) * (track[at + 1] - y);
  }
}
