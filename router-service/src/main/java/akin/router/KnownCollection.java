package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.common.Wire;
import akin.engine.store.Feature;
import akin.engine.store.Schema;
import akin.internal.v1.CatalogEntry;
import akin.internal.v1.VectorRecord;
import akin.v1.Collection;
import akin.v1.FeatureSchema;
import akin.v1.Vector;
import java.util.List;

/** A collection as the catalog has it, ready for checking input against. */
final class KnownCollection {
  private final CatalogEntry entry;
  private final Schema schema;
  private final List<String> featureNames;

  KnownCollection(CatalogEntry entry) {
    this.entry = entry;
    this.schema = Wire.schema(entry.getCollection().getSchema());
    this.featureNames = schema.features().stream().map(Feature::name).toList();
  }

  long id() {
    return entry.getId();
  }

  Collection description() {
    return entry.getCollection();
  }

  String name() {
    return description().getName();
  }

  List<FeatureSchema> features() {
    return description().getSchema().getFeaturesList();
  }

  Feature feature(int position) {
    return schema.features().get(position);
  }

  /** Returns the position of a feature, which need not be named if it is the only one. */
  int position(String feature) {
    int position =
        feature.isEmpty() && featureNames.size() == 1 ? 0 : featureNames.indexOf(feature);
    if (position < 0) {
      throw invalid(
          "%s; collection \"%s\" has %s",
          feature.isEmpty() ? "name a feature" : "there is no feature " + Errors.quote(feature),
          name(),
          String.join(", ", featureNames));
    }
    return position;
  }

  /** Checks a vector, and packs it for the nodes. */
  VectorRecord checked(int feature, Vector vector) {
    float[] values = Wire.floats(vector);
    try {
      schema.check(feature, values);
    } catch (IllegalArgumentException e) {
      throw invalid("the vector %s", e.getMessage());
    }
    return Wire.vectorRecord(feature, values);
  }
}
