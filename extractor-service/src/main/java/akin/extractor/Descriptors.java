package akin.extractor;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.extractor.color.ColorLayout;
import akin.extractor.color.ColorSet;
import akin.extractor.color.HsvHistogram;
import akin.extractor.color.HsvIntersection;
import akin.extractor.color.HsvRoots;
import akin.extractor.color.MeanColor;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.duplicate.Fingerprint;
import akin.extractor.duplicate.Miniatures;
import akin.extractor.keypoint.Keypoints;
import akin.extractor.model.Models;
import akin.extractor.region.RegionContents;
import akin.extractor.region.RegionPairs;
import akin.extractor.region.RegionPlaces;
import akin.extractor.shape.AngularRadial;
import akin.extractor.shape.ChordLengths;
import akin.extractor.shape.ContourProfile;
import akin.extractor.shape.GeometricMoments;
import akin.extractor.shape.InnerDistances;
import akin.extractor.shape.InvariantMoments;
import akin.extractor.shape.ModifiedFourier;
import akin.extractor.shape.TriangleAreas;
import akin.extractor.sketch.SalientContours;
import akin.extractor.sound.Chroma;
import akin.extractor.sound.Excerpts;
import akin.extractor.sound.MfccSequence;
import akin.extractor.sound.Timbre;
import akin.extractor.text.Words;
import akin.extractor.texture.ColorEdgeHistogram;
import akin.extractor.texture.CompletedPatterns;
import akin.extractor.texture.EdgeHistogram;
import akin.extractor.texture.GaborEnergies;
import akin.extractor.texture.JointPatterns;
import akin.extractor.texture.LocalBinaryPatterns;
import akin.extractor.texture.LocalPhases;
import akin.extractor.texture.Tamura;
import akin.extractor.texture.TamuraHistogram;
import akin.extractor.video.VideoFrames;
import akin.internal.v1.ExtractorVersion;
import akin.v1.FeatureSchema;
import io.grpc.Status;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The descriptors that this release has. */
@Singleton
final class Descriptors {
  private final Map<String, Descriptor> byName =
      Stream.<List<? extends Descriptor>>of(
              // Colour
              List.of(
                  new HsvHistogram(),
                  new HsvRoots(),
                  new HsvIntersection(),
                  new MeanColor(),
                  new ColorSet(),
                  new ColorLayout()),
              // Texture
              List.of(
                  new LocalBinaryPatterns(),
                  new CompletedPatterns(),
                  new JointPatterns(),
                  LocalPhases.fine(),
                  LocalPhases.coarse(),
                  new GaborEnergies(),
                  new Tamura(),
                  new TamuraHistogram(),
                  new EdgeHistogram(),
                  new ColorEdgeHistogram()),
              // Shapes and sketches
              List.of(
                  new GeometricMoments(),
                  new InvariantMoments(),
                  new ModifiedFourier(),
                  new TriangleAreas(),
                  new ChordLengths(),
                  new InnerDistances(),
                  new AngularRadial(),
                  new ContourProfile(),
                  new SalientContours()),
              // Regions
              List.of(new RegionContents(), new RegionPlaces(), new RegionPairs()),
              // Frames
              List.of(new VideoFrames()),
              // Duplicates
              List.of(new Fingerprint(), new Miniatures()),
              // Keypoints
              List.of(new Keypoints()),
              // Sound and video
              List.of(new Timbre(), new Chroma(), new MfccSequence(), new Excerpts()),
              // Text
              List.of(new Words()))
          .flatMap(List::stream)
          .collect(
              Collectors.toMap(
                  descriptor -> descriptor.feature().getExtractor(), descriptor -> descriptor));

  private final Models models;

  @Inject
  Descriptors(Models models) {
    this.models = models;
  }

  /** Returns the descriptor that a new feature names. */
  Descriptor named(FeatureSchema feature) {
    if (!feature.getModel().isEmpty()) {
      Descriptor model =
          feature.getModelDigest().isEmpty()
              ? models.named(feature.getModel())
              : models.get(feature.getModel(), feature.getModelDigest());
      String implied = model.feature().getExtractor();
      if (!(feature.getExtractor().isEmpty() || feature.getExtractor().equals(implied))) {
        throw invalid(
            "model \"%s\" is run by the extractor \"%s\"; leave the extractor out of the schema",
            feature.getModel(), implied);
      }
      return model;
    }
    Descriptor descriptor = byName.get(feature.getExtractor());
    if (descriptor == null) {
      throw invalid(
          "unknown extractor %s; use %s, or name a model",
          Errors.quote(feature.getExtractor()), String.join(", ", new TreeSet<>(byName.keySet())));
    }
    return descriptor;
  }

  /** Returns exactly the descriptor that a collection was made with. */
  Descriptor get(ExtractorVersion wanted) {
    Descriptor descriptor =
        wanted.getModel().isEmpty()
            ? byName.get(wanted.getName())
            : models.get(wanted.getModel(), wanted.getModelDigest());
    if (descriptor == null || descriptor.feature().getExtractorVersion() != wanted.getVersion()) {
      throw Errors.of(
          Status.FAILED_PRECONDITION,
          "the collection needs version %d of extractor %s, which this extractor service lacks",
          wanted.getVersion(),
          Errors.quote(wanted.getName()));
    }
    return descriptor;
  }
}
