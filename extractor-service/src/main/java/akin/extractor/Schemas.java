package akin.extractor;

import static akin.common.Errors.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import akin.common.Errors;
import akin.extractor.model.Models;
import akin.v1.CollectionSchema;
import akin.v1.FeatureSchema;
import akin.v1.PresetExtras;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import com.google.protobuf.TextFormat;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;

/** Expands presets, and fills in what schemas leave to their descriptors. */
final class Schemas {
  private static final List<String> OF_PICTURES = List.of("photos", "shapes", "textures");
  private static final List<String> PRESETS =
      List.of("photos", "shapes", "textures", "audio", "video", "documents");

  private final Descriptors descriptors;
  private final Models models;

  @Inject
  Schemas(Descriptors descriptors, Models models) {
    this.descriptors = descriptors;
    this.models = models;
  }

  CollectionSchema preset(String name, PresetExtras extras) throws IOException {
    if (!PRESETS.contains(name)) {
      throw invalid("unknown preset %s; use %s", Errors.quote(name), String.join(", ", PRESETS));
    }
    if ((extras.getRegions() || extras.getKeypoints()) && !OF_PICTURES.contains(name)) {
      throw invalid("regions and keypoints are for pictures, not for the preset %s", name);
    }
    CollectionSchema.Builder schema = read(name).toBuilder();
    if (extras.getRegions()) {
      schema.mergeFrom(read("extra-regions"));
    }
    if (extras.getKeypoints()) {
      schema.mergeFrom(read("extra-keypoints"));
    }
    if (!extras.getModel().isEmpty()) {
      checkSuits(extras.getModel(), name);
      schema.addFeatures(
          read("extra-model").getFeatures(0).toBuilder().setModel(extras.getModel()));
    }
    return complete(schema.build());
  }

  private void checkSuits(String model, String preset) {
    boolean documents = preset.equals("documents");
    if (preset.equals("audio")) {
      throw invalid("models are for pictures, video and documents, not for the preset audio");
    }
    if (models.readsDocuments(model) != documents) {
      throw invalid(
          "model \"%s\" does not suit the preset %s, which takes %s",
          model, preset, documents ? "a sentence encoder" : "an image encoder or CLIP");
    }
  }

  private static CollectionSchema read(String name) throws IOException {
    return TextFormat.parse(
        Resources.toString(
            Resources.getResource(Schemas.class, "presets/" + name + ".txtpb"), UTF_8),
        CollectionSchema.class);
  }

  CollectionSchema complete(CollectionSchema schema) {
    return schema.toBuilder()
        .clearFeatures()
        .addAllFeatures(Lists.transform(schema.getFeaturesList(), this::complete))
        .build();
  }

  private FeatureSchema complete(FeatureSchema given) {
    if (given.getExtractor().isEmpty() && given.getModel().isEmpty()) {
      return given;
    }
    FeatureSchema usual = descriptors.named(given).feature();
    FeatureSchema.Builder feature = usual.toBuilder();
    if (!(given.getDistance().isEmpty() || given.getDistance().equals(usual.getDistance()))) {
      feature.clearMatrix().clearScale();
    } else if (given.getMatrixCount() > 0) {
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
}
