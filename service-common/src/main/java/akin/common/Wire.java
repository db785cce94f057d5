package akin.common;

import akin.engine.distance.DistanceSpec;
import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.engine.search.Tolerance;
import akin.engine.store.Feature;
import akin.engine.store.Schema;
import akin.v1.Approximation;
import akin.v1.CollectionSchema;
import akin.v1.FeatureSchema;
import akin.v1.Hit;
import akin.v1.Vector;
import com.google.common.primitives.Doubles;

/** Converts between messages and the engine's types. */
public final class Wire {
  private Wire() {}

  public static float[] floats(Vector vector) {
    float[] values = new float[vector.getValuesCount()];
    for (int i = 0; i < values.length; i++) {
      values[i] = vector.getValues(i);
    }
    return values;
  }

  public static Vector vector(float... values) {
    Vector.Builder vector = Vector.newBuilder();
    for (float value : values) {
      vector.addValues(value);
    }
    return vector.build();
  }

  public static Neighbor neighbor(Hit hit) {
    return new Neighbor(hit.getDistance(), Id.of(hit.getId()));
  }

  /** Fails with {@code INVALID_ARGUMENT} if a value is out of range. */
  public static Tolerance tolerance(Approximation approximation) {
    try {
      return new Tolerance(
          approximation.getEpsilon(), approximation.hasRecall() ? approximation.getRecall() : 1);
    } catch (IllegalArgumentException e) {
      throw Errors.invalid("%s", e.getMessage());
    }
  }

  /**
   * Builds the features of a schema whose defaults are filled in.
   *
   * @throws IllegalArgumentException naming a feature that cannot be built
   */
  public static Schema schema(CollectionSchema schema) {
    return new Schema(schema.getFeaturesList().stream().map(Wire::feature).toList());
  }

  private static Feature feature(FeatureSchema feature) {
    try {
      return new Feature(
          feature.getName(),
          new DistanceSpec(
              feature.getDistance(),
              feature.getDimension(),
              Doubles.toArray(feature.getMatrixList()),
              feature.getNormalize(),
              feature.getFilter()),
          feature.getLsh());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          (feature.getName().isEmpty() ? "" : "feature " + Errors.quote(feature.getName()) + ": ")
              + e.getMessage(),
          e);
    }
  }
}
