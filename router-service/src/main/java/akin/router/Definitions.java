package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.common.Limits;
import akin.common.Wire;
import akin.internal.v1.CompleteSchemaRequest;
import akin.v1.Collection;
import akin.v1.CollectionSchema;
import akin.v1.CreateCollectionRequest;
import akin.v1.FeatureKind;
import akin.v1.FeatureSchema;
import com.google.common.base.Ascii;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks the definition of a new collection, and fills in its defaults. */
final class Definitions {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{0,127}");

  private final Extractor extractor;

  @Inject
  Definitions(Extractor extractor) {
    this.extractor = extractor;
  }

  Collection complete(CreateCollectionRequest request) {
    checkName("collection", request.getName());
    CollectionSchema.Builder schema = withExtractors(request).toBuilder();
    if (schema.getFeaturesCount() < 1 || schema.getFeaturesCount() > Limits.FEATURES) {
      throw invalid("give a preset, or a schema with 1 to %d features", Limits.FEATURES);
    }
    Set<String> names = new HashSet<>();
    for (FeatureSchema.Builder feature : schema.getFeaturesBuilderList()) {
      fillDefaults(feature, schema.getFeaturesCount() == 1);
      checkName("feature", feature.getName());
      if (!names.add(feature.getName())) {
        throw invalid("two features are named \"%s\"", feature.getName());
      }
    }
    Collection collection =
        Collection.newBuilder().setName(request.getName()).setSchema(schema).build();
    if (collection.getSerializedSize() > Limits.SCHEMA_BYTES) {
      throw invalid(
          "the schema has %d bytes; the limit is %d MiB",
          collection.getSerializedSize(), Limits.SCHEMA_BYTES >> 20);
    }
    try {
      Wire.schema(collection.getSchema());
    } catch (IllegalArgumentException e) {
      throw invalid("%s", e.getMessage());
    }
    return collection;
  }

  private CollectionSchema withExtractors(CreateCollectionRequest request) {
    if (request.hasPreset()) {
      return extractor.complete(CompleteSchemaRequest.newBuilder().setPreset(request.getPreset()));
    }
    CollectionSchema.Builder given = request.getSchema().toBuilder();
    given
        .getFeaturesBuilderList()
        .forEach(feature -> feature.setDistance(Ascii.toLowerCase(feature.getDistance().strip())));
    boolean extracts =
        given.getFeaturesList().stream().anyMatch(feature -> !feature.getExtractor().isEmpty());
    return extracts
        ? extractor.complete(CompleteSchemaRequest.newBuilder().setSchema(given))
        : given.build();
  }

  private static void fillDefaults(FeatureSchema.Builder feature, boolean alone) {
    if (feature.getKind() == FeatureKind.UNRECOGNIZED) {
      throw invalid("feature kind %d is unknown to this release", feature.getKindValue());
    }
    feature.setKind(FeatureKind.FEATURE_KIND_VECTOR);
    if (feature.getName().isEmpty() && alone) {
      feature.setName("vector");
    }
    if (feature.getDistance().isEmpty()) {
      feature.setDistance("l2");
    }
  }

  private static void checkName(String kind, String name) {
    if (name.isEmpty()) {
      throw invalid("a %s has no name", kind);
    }
    if (!NAME.matcher(name).matches()) {
      throw invalid(
          "%s is no valid %s name; use 1 to 128 ASCII letters, digits, \"_\", \"-\" and \".\", starting with a letter or digit",
          Errors.quote(name), kind);
    }
  }
}
