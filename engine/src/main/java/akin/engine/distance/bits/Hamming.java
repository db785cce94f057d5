package akin.engine.distance.bits;

import akin.engine.distance.MetricDistance;
import akin.engine.distance.Probe;
import akin.engine.sketch.Sketch;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;

/** The number of bits in which two codes differ. */
public final class Hamming implements MetricDistance {
  @Override
  public Kind kind() {
    return Kind.BITS;
  }

  @Override
  public Probe from(Value query) {
    int[] words = Words.of(query);
    return (values, row) -> Words.distance(words, values, row);
  }

  @Override
  public double cost(Values values) {
    return 3 + values.width() / 6.0;
  }

  @Override
  public double roundoff(Value value) {
    return 0;
  }

  @Override
  public Sketch sketch() {
    return new Balls();
  }
}
