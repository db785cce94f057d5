package akin.engine.distance;

/** A rising map between the values of a distance and those of a metric. */
public interface Conversion {
  /** Converts a distance into the metric's units. */
  default double toMetric(double distance) {
    return distance;
  }

  /** The inverse of {@link #toMetric}, for values that are not negative. */
  default double fromMetric(double metric) {
    return metric;
  }
}
