package akin.engine.distance.edit;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.distance.MetricDistance;
import akin.engine.distance.Probe;
import akin.engine.sketch.Sketch;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import com.google.common.base.Utf8;

/**
 * Levenshtein's distance: the fewest insertions, deletions and substitutions of Unicode code points
 * that turn one string into another. Case counts, and strings are not normalised.
 */
public final class Edit implements MetricDistance {
  private static final int MAX_BYTES = 1 << 20;

  @Override
  public Kind kind() {
    return Kind.STRING;
  }

  @Override
  public void check(Value value) {
    int bytes = value.bytes().length;
    checkArgument(bytes <= MAX_BYTES, "has %s bytes, but the limit is %s", bytes, MAX_BYTES);
    checkArgument(Utf8.isWellFormed(value.bytes()), "is not valid UTF-8");
  }

  @Override
  public Probe from(Value query) {
    return new EditProbe(CodePoints.of(query));
  }

  @Override
  public double cost(Values values) {
    double length = values.meanLength();
    return 20 + length * (2 + 2 * Math.ceil(length / Long.SIZE));
  }

  @Override
  public double roundoff(Value value) {
    return 0;
  }

  @Override
  public Sketch sketch() {
    return new Slices();
  }
}
