package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.common.Wire;
import akin.common.filter.Filters;
import akin.engine.store.Feature;
import akin.engine.store.Schema;
import akin.internal.v1.CatalogEntry;
import akin.v1.AttributeSchema;
import akin.v1.Collection;
import akin.v1.FeatureSchema;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** A collection as the catalog has it, ready for checking input against. */
final class KnownCollection {
  private final CatalogEntry entry;
  private final Schema schema;
  private final List<String> featureNames;
  private final Set<AttributeSchema> knownAttributes;

  KnownCollection(CatalogEntry entry) {
    this.entry = entry;
    this.schema = Wire.schema(entry.getCollection().getSchema());
    this.featureNames = schema.features().stream().map(Feature::name).toList();
    this.knownAttributes = Set.copyOf(entry.getCollection().getSchema().getAttributesList());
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

  List<AttributeSchema> attributes() {
    return description().getSchema().getAttributesList();
  }

  Schema schema() {
    return schema;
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

  /** Returns the positions of the features that are computed from media. */
  List<Integer> extractedFeatures() {
    return IntStream.range(0, featureNames.size())
        .filter(i -> !features().get(i).getExtractor().isEmpty())
        .boxed()
        .toList();
  }

  boolean knows(AttributeSchema attribute) {
    return knownAttributes.contains(attribute);
  }

  /** Returns a filter that suits the attributes. An empty one admits all. */
  String checkedFilter(String filter) {
    if (!filter.isEmpty()) {
      try {
        Filters.check(filter, attributes());
      } catch (IllegalArgumentException e) {
        throw invalid("%s", e.getMessage());
      }
    }
    return filter;
  }

  /** Returns the name of an attribute that the collection has, or an empty name. */
  String checkedAttribute(String name) {
    List<String> names = Lists.transform(attributes(), AttributeSchema::getName);
    if (!name.isEmpty() && !names.contains(name)) {
      throw invalid(
          "there is no attribute %s; collection \"%s\" has %s",
          Errors.quote(name),
          name(),
          names.isEmpty() ? "none" : String.join(", ", new TreeSet<>(names)));
    }
    return name;
  }
}
