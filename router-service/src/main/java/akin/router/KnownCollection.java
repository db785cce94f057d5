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
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.grpc.Status;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A collection as the catalog has it, ready for checking input against. */
final class KnownCollection {
  private final CatalogEntry entry;
  private final Supplier<Schema> schema = Suppliers.memoize(this::buildSchema);
  private final List<String> featureNames;
  private final Set<AttributeSchema> knownAttributes;

  KnownCollection(CatalogEntry entry) {
    this.entry = entry;

    this.featureNames =
        entry.getCollection().getSchema().getFeaturesList().stream()
            .map(FeatureSchema::getName)
            .toList();
    this.knownAttributes = Set.copyOf(entry.getCollection().getSchema().getAttributesList());
  }

  long id() {
    return entry.getId();
  }

  CatalogEntry entry() {
    return entry;
  }

  boolean isRestoring() {
    return entry.getRestoring();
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

  List<FeatureSchema> features(List<Integer> positions) {
    return Lists.transform(positions, features()::get);
  }

  /** Returns a feature's weight in a query that names none. */
  double weight(int position) {
    FeatureSchema feature = features().get(position);
    return feature.hasWeight() ? feature.getWeight() : 1;
  }

  /** Returns those of some features that have a weight, or all if none has. */
  List<Integer> usual(List<Integer> positions) {
    List<Integer> weighted = positions.stream().filter(position -> weight(position) > 0).toList();
    return weighted.isEmpty() ? positions : weighted;
  }

  List<AttributeSchema> attributes() {
    return description().getSchema().getAttributesList();
  }

  Schema schema() {
    return schema.get();
  }

  /** A router that lacks a plug-in can still list, describe and drop its collections. */
  private Schema buildSchema() {
    try {
      return Wire.schema(description().getSchema());
    } catch (IllegalArgumentException e) {
      throw Errors.of(Status.FAILED_PRECONDITION, "this router cannot serve %s", e.getMessage());
    }
  }

  Feature feature(int position) {
    return schema().features().get(position);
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
