package akin.extractor;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.internal.v1.ExtractorVersion;
import akin.v1.CollectionSchema;
import akin.v1.FeatureSchema;
import io.grpc.Status;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The descriptors and presets that this release has. */
@Singleton
final class Descriptors {
  private static final Map<String, List<String>> PRESETS =
      Map.of("photos", List.of("hsv-histogram"));

  private final Map<String, Descriptor> byName =
      Stream.of(new HsvHistogram())
          .collect(
              Collectors.toMap(
                  descriptor -> descriptor.feature().getExtractor(), descriptor -> descriptor));

  CollectionSchema preset(String name) {
    List<String> descriptors = PRESETS.get(name);
    if (descriptors == null) {
      throw invalid(
          "unknown preset %s; use %s", Errors.quote(name), String.join(", ", PRESETS.keySet()));
    }
    return CollectionSchema.newBuilder()
        .addAllFeatures(
            descriptors.stream().map(descriptor -> named(descriptor).feature()).toList())
        .build();
  }

  CollectionSchema complete(CollectionSchema schema) {
    return CollectionSchema.newBuilder()
        .addAllFeatures(
            schema.getFeaturesList().stream()
                .map(feature -> feature.getExtractor().isEmpty() ? feature : complete(feature))
                .toList())
        .build();
  }

  private FeatureSchema complete(FeatureSchema given) {
    FeatureSchema usual = named(given.getExtractor()).feature();
    FeatureSchema.Builder feature = usual.toBuilder();
    if (given.getMatrixCount() > 0
        || !(given.getDistance().isEmpty() || given.getDistance().equals(usual.getDistance()))) {
      feature.clearMatrix();
    }
    feature.mergeFrom(given);
    if (feature.getDimension() != usual.getDimension()
        || feature.getExtractorVersion() != usual.getExtractorVersion()) {
      throw invalid(
          "extractor \"%s\" has version %d and gives %d dimensions; leave both out of the schema",
          usual.getExtractor(), usual.getExtractorVersion(), usual.getDimension());
    }
    return feature.build();
  }

  /** Returns exactly the descriptor that a collection was made with. */
  Descriptor get(ExtractorVersion wanted) {
    Descriptor descriptor = byName.get(wanted.getName());
    if (descriptor == null || descriptor.feature().getExtractorVersion() != wanted.getVersion()) {
      throw Errors.of(
          Status.FAILED_PRECONDITION,
          "the collection needs version %d of extractor %s, which this extractor service lacks",
          wanted.getVersion(),
          Errors.quote(wanted.getName()));
    }
    return descriptor;
  }

  private Descriptor named(String name) {
    Descriptor descriptor = byName.get(name);
    if (descriptor == null) {
      throw invalid(
          "unknown extractor %s; use %s", Errors.quote(name), String.join(", ", byName.keySet()));
    }
    return descriptor;
  }
}
