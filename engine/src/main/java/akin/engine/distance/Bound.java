package akin.engine.distance;

import akin.engine.value.Values;

/**
 * A lower bound on a probe's distance, computed from a row itself.
 *
 * @param name what explanations call it
 * @param cost its rough cost in nanoseconds, for the planner
 */
public record Bound(String name, double cost, Measure measure) {
  /** Computes a bound. */
  public interface Measure {
    /**
     * Returns a value that the computed true distance is not below, allowing for the rounding of
     * both. It may stop raising the value once that is above the limit.
     */
    double of(Values values, int row, double limit);
  }
}
