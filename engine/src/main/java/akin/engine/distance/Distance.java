package akin.engine.distance;

import akin.engine.sketch.Sketch;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import org.jspecify.annotations.Nullable;

/**
 * A distance between values. Any distance can be scanned. A {@link MetricDistance} also gets a
 * VP-tree, an {@link Embeddable} one a filter index, and any other the index of its {@link
 * #sketch}. Any thread may use it.
 */
public interface Distance {
  /** Returns what it compares. */
  Kind kind();

  /** Returns the distance from a query that passed {@link #check}. */
  Probe from(Value query);

  /** Returns a value that no distance is below. */
  default double least() {
    return 0;
  }

  /**
   * Returns the rough cost of one true distance among such rows in nanoseconds, for the planner.
   */
  double cost(Values values);

  /**
   * Checks that the distance is defined for a value of its kind, whose floats are finite.
   *
   * @throws IllegalArgumentException with a phrase to follow the value's name, if it is not
   */
  default void check(Value value) {}

  /** Returns the index that bounds it before the {@link Probe#bounds} do, or null. */
  default @Nullable Sketch sketch() {
    return null;
  }
}
