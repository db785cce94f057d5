package akin.engine.distance;

import akin.engine.value.Values;
import java.util.List;

/** One query, prepared for computing true distances. For one thread at a time. */
public interface Probe {
  /**
   * Returns the true distance to a row: finite, and never -0.0. The same operands give the same
   * bits on every CPU, whatever was computed before.
   */
  double distanceTo(Values values, int row);

  /**
   * As {@link #distanceTo}, but may give up with any value above a limit that the distance exceeds.
   */
  default double distanceWithin(Values values, int row, double limit) {
    return distanceTo(values, row);
  }

  /**
   * Returns the bounds that a row must pass before its true distance is computed, cheapest first.
   */
  default List<Bound> bounds() {
    return List.of();
  }
}
