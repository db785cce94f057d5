package akin.engine.store;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.value.Value;
import java.util.List;

/** A collection's features. Elsewhere a feature is known by its position in this list. */
public record Schema(List<Feature> features) {
  public Schema {
    features = List.copyOf(features);
  }

  /**
   * Checks that a value can be stored in, or searched for by, the feature at a position.
   *
   * @throws IllegalArgumentException with a phrase to follow the value's name, if it cannot
   */
  public void check(int feature, Value value) {
    checkArgument(
        feature >= 0 && feature < features.size(),
        "is for feature %s, which does not exist",
        feature);
    features.get(feature).check(value);
  }

  public static Schema of(Feature... features) {
    return new Schema(List.of(features));
  }
}
