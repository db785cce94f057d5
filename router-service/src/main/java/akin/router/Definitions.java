package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.common.Limits;
import akin.common.Wire;
import akin.engine.store.Schema;
import akin.engine.value.Kind;
import akin.internal.v1.CompleteSchemaRequest;
import akin.v1.AttributeSchema;
import akin.v1.Collection;
import akin.v1.CollectionSchema;
import akin.v1.CreateCollectionRequest;
import akin.v1.FeatureKind;
import akin.v1.FeatureSchema;
import akin.v1.PresetExtras;
import com.google.common.base.Ascii;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.List;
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
    Collection.Builder described =
        Collection.newBuilder().setName(request.getName()).setSchema(withExtractors(request));
    if (request.hasPreset()) {
      described.setPreset(request.getPreset()).setExtras(request.getExtras());
    }
    return completed(described);
  }

  /** Checks a collection of a backup. It keeps the extractor versions that made its values. */
  static Collection restored(Collection saved) {
    checkName("collection", saved.getName());
    return completed(saved.toBuilder());
  }

  private static Collection completed(Collection.Builder described) {
    CollectionSchema.Builder schema = described.getSchemaBuilder();
    if (schema.getFeaturesCount() < 1 || schema.getFeaturesCount() > Limits.FEATURES) {
      throw invalid("give a preset, or a schema with 1 to %d features", Limits.FEATURES);
    }
    schema.getFeaturesBuilderList().forEach(Definitions::completeDistance);
    completeAttributes(schema);
    Schema built = Errors.blamingInput(() -> Wire.schema(schema.build()));
    Set<String> names = new HashSet<>();
    for (int i = 0; i < schema.getFeaturesCount(); i++) {
      FeatureSchema.Builder feature = schema.getFeaturesBuilder(i);
      completeKind(feature, built.features().get(i).kind(), schema.getFeaturesCount() == 1);
      checkName("feature", feature.getName());
      if (!names.add(feature.getName())) {
        throw invalid("two features are named \"%s\"", feature.getName());
      }
    }
    Collection collection = described.build();
    if (collection.getSerializedSize() > Limits.SCHEMA_BYTES) {
      throw invalid(
          "the schema has %d bytes; the limit is %d MiB",
          collection.getSerializedSize(), Limits.SCHEMA_BYTES >> 20);
    }
    return collection;
  }

  private CollectionSchema withExtractors(CreateCollectionRequest request) {
    if (request.hasPreset()) {
      return extractor.complete(
          CompleteSchemaRequest.newBuilder()
              .setPreset(request.getPreset())
              .setExtras(request.getExtras()));
    }
    if (!request.getExtras().equals(PresetExtras.getDefaultInstance())) {
      throw invalid("extras go with a preset; a schema names all its features itself");
    }
    CollectionSchema.Builder given = request.getSchema().toBuilder();
    given
        .getFeaturesBuilderList()
        .forEach(
            feature ->
                feature
                    .setDistance(Ascii.toLowerCase(feature.getDistance().strip()))
                    .setFilter(Ascii.toLowerCase(feature.getFilter().strip())));
    boolean extracts =
        given.getFeaturesList().stream()
            .anyMatch(
                feature -> !feature.getExtractor().isEmpty() || !feature.getModel().isEmpty());
    return extracts
        ? extractor.complete(CompleteSchemaRequest.newBuilder().setSchema(given))
        : given.build();
  }

  private static void completeDistance(FeatureSchema.Builder feature) {
    String usual =
        switch (feature.getKind()) {
          case FEATURE_KIND_UNSPECIFIED, FEATURE_KIND_VECTOR -> "l2";
          case FEATURE_KIND_BITS -> "hamming";
          case FEATURE_KIND_SERIES -> "dtw";
          case FEATURE_KIND_STRING -> "edit";
          case FEATURE_KIND_GEOMETRY -> "geometry";
          case UNRECOGNIZED ->
              throw invalid("feature kind %d is unknown to this release", feature.getKindValue());
        };
    if (feature.getDistance().isEmpty()) {
      feature.setDistance(usual);
    }
    if (!(feature.getScale() >= 0 && Double.isFinite(feature.getScale()))) {
      throw invalid("a feature's scale is %s, but must be a positive number", feature.getScale());
    }
    if (!(feature.getWeight() >= 0 && Double.isFinite(feature.getWeight()))) {
      throw invalid(
          "a feature's weight is %s, but must be a number that is not negative",
          feature.getWeight());
    }
  }

  /** Takes the kind that the feature's distance compares. */
  private static void completeKind(FeatureSchema.Builder feature, Kind kind, boolean alone) {
    FeatureKind compared = FeatureKind.valueOf("FEATURE_KIND_" + kind.name());
    if (feature.getKind() != FeatureKind.FEATURE_KIND_UNSPECIFIED
        && feature.getKind() != compared) {
      throw invalid(
          "the distance %s is for %s, not %s", feature.getDistance(), compared, feature.getKind());
    }
    feature.setKind(compared);
    if (feature.getName().isEmpty() && alone) {
      feature.setName(kind.label());
    }
  }

  private static void completeAttributes(CollectionSchema.Builder schema) {
    List<AttributeSchema> attributes =
        schema.getAttributesList().stream().map(AttributeSchemas::checked).distinct().toList();
    if (attributes.size() > Limits.ATTRIBUTES) {
      throw invalid(
          "the schema has %d attributes; the limit is %d", attributes.size(), Limits.ATTRIBUTES);
    }
    schema.clearAttributes().addAllAttributes(attributes);
  }

  static void checkName(String kind, String name) {
    if (name.isEmpty()) {
      throw invalid("%s %s has no name", kind.equals("alias") ? "an" : "a", kind);
    }
    if (!NAME.matcher(name).matches()) {
      throw invalid(
          "%s is no valid %s name; use 1 to 128 ASCII letters, digits, \"_\", \"-\" and \".\", starting with a letter or digit",
          Errors.quote(name), kind);
    }
  }
}
