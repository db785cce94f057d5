package akin.engine.store;

import java.util.List;

/** A collection's features. Elsewhere a feature is known by its position in this list. */
public record Schema(List<Feature> features) {
  public Schema {
    features = List.copyOf(features);
  }

  public static Schema of(Feature... features) {
    return new Schema(List.of(features));
  }
}
