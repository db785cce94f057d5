package akin.engine.distance;

/**
 * A distance between vectors. Any distance can be scanned; a {@link MetricDistance} also gets a
 * VP-tree, and an {@link Embeddable} one a filter index.
 */
public interface Distance {
  /** Returns the distance from a query that passed {@link #check}. */
  Probe from(float[] query);

  /** Returns a value that no distance is below. */
  default double least() {
    return 0;
  }

  /** Returns the rough cost of one true distance in nanoseconds, for the planner. */
  double cost(int dimension);

  /**
   * Checks that the distance is defined for a vector of finite values.
   *
   * @throws IllegalArgumentException with a phrase to follow the vector's name, if it is not
   */
  default void check(float[] vector) {}
}
