package akin.engine.distance;

import akin.engine.value.Kind;
import akin.engine.value.Value;

/** A distance between vectors. */
public interface VectorDistance extends Distance {
  /** See {@link #from(Value)}. */
  Probe from(float[] query);

  @Override
  default Probe from(Value query) {
    return from(query.floats());
  }

  @Override
  default Kind kind() {
    return Kind.VECTOR;
  }
}
