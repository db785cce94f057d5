package akin.engine.distance;

/** One query, prepared for computing true distances. For one thread at a time. */
public interface Probe {
  /** Returns the true distance to a row. The same operands give the same bits on every CPU. */
  double distanceTo(Vectors vectors, int row);
}
