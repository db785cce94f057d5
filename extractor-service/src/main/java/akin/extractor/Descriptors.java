package akin.extractor;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.extractor.color.HsvHistogram;
import akin.extractor.descriptor.Descriptor;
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
import akin.extractor.sound.Chroma;
import akin.extractor.sound.Excerpts;
import akin.extractor.sound.MfccSequence;
import akin.extractor.sound.Timbre;
import akin.extractor.video.VideoFrames;
import akin.internal.v1.ExtractorVersion;
import akin.v1.FeatureSchema;
import io.grpc.Status;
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
              List.of(new HsvHistogram()),
              // Texture
              List.of(),
              // Shapes and sketches
              List.of(
                  new GeometricMoments(),
                  new InvariantMoments(),
                  new ModifiedFourier(),
                  new TriangleAreas(),
                  new ChordLengths(),
                  new InnerDistances(),
                  new AngularRadial(),
                  new ContourProfile()),
              // Regions
              List.of(new RegionContents(), new RegionPlaces(), new RegionPairs()),
              // Frames
              List.of(new VideoFrames()),
              // Duplicates
              List.of(),
              // Keypoints
              List.of(),
              // Sound and video
              List.of(new Timbre(), new Chroma(), new MfccSequence(), new Excerpts()),
              // Text
              List.of())
          .flatMap(List::stream)
          .collect(
              Collectors.toMap(
                  descriptor -> descriptor.feature().getExtractor(), descriptor -> descriptor));

  /** Returns the descriptor that a new feature names. */
  Descriptor named(FeatureSchema feature) {
    Descriptor descriptor = byName.get(feature.getExtractor());
    if (descriptor == null) {
      throw invalid(
          "unknown extractor %s; use %s",
          Errors.quote(feature.getExtractor()), String.join(", ", new TreeSet<>(byName.keySet())));
    }
    return descriptor;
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
}
