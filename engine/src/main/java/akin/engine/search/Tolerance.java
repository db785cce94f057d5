package akin.engine.search;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * How far a k-NN answer may fall short of the exact one. It holds for one search from the nearest
 * item on, not for rounds after a key. The answer still has min(k, matching) hits.
 *
 * @param epsilon each i-th hit is within 1 + epsilon of the true i-th distance; for distances that
 *     are never negative
 * @param recall the share of the true neighbours to find on average; a target, not a promise
 */
public record Tolerance(double epsilon, double recall) {
  /*
   * Why epsilon holds (Arya et al., JACM 1998). An item is skipped only if it lies beyond
   * c / (1 + epsilon), where c is a cutoff, which is never nearer than the last hit. If none of the
   * true first i was skipped, the i-th hit is exact. Otherwise the true i-th distance exceeds
   * c / (1 + epsilon), and the i-th hit is within c.
   */
  public static final Tolerance EXACT = new Tolerance(0, 1);

  /** Refuses values out of range, with a message for the user. */
  public Tolerance {
    checkArgument(
        epsilon >= 0 && Double.isFinite(epsilon),
        "epsilon is %s, but must be a finite number, 0 or more",
        epsilon);
    checkArgument(
        recall > 0 && recall <= 1, "recall is %s, but must be above 0 and at most 1", recall);
  }

  /** Returns the distance beyond which items may be skipped, rounded up. */
  public double reach(double cutoff) {
    return epsilon == 0
        ? cutoff
        : Math.min(cutoff, Math.nextUp(cutoff / Math.nextDown(1 + epsilon)));
  }
}
