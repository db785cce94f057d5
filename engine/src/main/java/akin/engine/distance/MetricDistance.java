package akin.engine.distance;

import akin.engine.value.Value;

/** A distance that is a rising function of a metric, to within a known rounding error. */
public interface MetricDistance extends Distance, Conversion {
  /**
   * Returns this value's share of the rounding error: for all x and y, the computed distance in the
   * metric's units is within {@code roundoff(x) + roundoff(y)} of an exact metric. It grows with
   * the operands, not with the result, and leaves room for a few further roundings.
   */
  double roundoff(Value value);
}
