package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.MatrixFile;
import akin.cli.output.Text;
import akin.engine.value.Kind;
import akin.v1.FeatureKind;
import akin.v1.FeatureSchema;
import com.google.common.base.Ascii;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that define the one feature of a collection that {@code import} creates. */
final class FeatureOptions {
  @Option(
      names = "--distance",
      paramLabel = "D",
      description =
          "l2, l1, linf, cosine, dot, intersection, quadratic, emd, hamming, dtw, dtw:W, edit, geometry, or a plug-in. Default: l2, edit or geometry, by the format.")
  String distance = "";

  @Option(
      names = "--kind",
      paramLabel = "K",
      description =
          "What a plug-in compares: vector, bits, series, string or geometry. Default: by the format.")
  @Nullable Kind kind;

  @Option(
      names = "--matrix",
      paramLabel = "FILE",
      description = "The matrix of quadratic, or the ground distances of emd: .npy or text.")
  @Nullable Path matrix;

  @Option(names = "--normalize", description = "Under dtw, z-normalises series and queries.")
  boolean normalize;

  @Option(
      names = "--filter",
      paramLabel = "F",
      description = "Under l2, a textbook filter in place of Akin's: mean, prefix:N, l1 or klt:N.")
  String filter = "";

  @Option(names = "--lsh", description = "Keeps an LSH index as well, for search --plan lsh.")
  boolean lsh;

  /** Returns the feature as far as the options tell it. */
  FeatureSchema feature() throws IOException {
    String name = Ascii.toLowerCase(distance.strip());
    FeatureSchema.Builder feature =
        FeatureSchema.newBuilder()
            .setDistance(name)
            .setKind(kind != null ? FeatureKind.valueOf("FEATURE_KIND_" + kind) : kindOf(name))
            .setNormalize(normalize)
            .setFilter(Ascii.toLowerCase(filter.strip()))
            .setLsh(lsh);
    if (matrix != null) {
      feature.addAllMatrix(MatrixFile.read(matrix));
    }
    return feature.build();
  }

  /** Only the server knows its plug-ins, so a file's format must tell the kind for those. */
  private static FeatureKind kindOf(String distance) {
    return switch (distance.split(":", 2)[0]) {
      case "l2", "l1", "linf", "cosine", "dot", "intersection", "quadratic", "emd" ->
          FeatureKind.FEATURE_KIND_VECTOR;
      case "hamming" -> FeatureKind.FEATURE_KIND_BITS;
      case "dtw" -> FeatureKind.FEATURE_KIND_SERIES;
      case "edit" -> FeatureKind.FEATURE_KIND_STRING;
      case "geometry" -> FeatureKind.FEATURE_KIND_GEOMETRY;
      default -> FeatureKind.FEATURE_KIND_UNSPECIFIED;
    };
  }

  /** Returns the distance of a kind, for when none is given. */
  static String usualDistance(FeatureKind kind) {
    return switch (kind) {
      case FEATURE_KIND_BITS -> "hamming";
      case FEATURE_KIND_SERIES -> "dtw";
      case FEATURE_KIND_STRING -> "edit";
      case FEATURE_KIND_GEOMETRY -> "geometry";
      default -> "l2";
    };
  }

  /** Refuses what was asked of a feature, if a collection was created otherwise. */
  static void checkAgree(FeatureSchema asked, FeatureSchema actual, String collection) {
    String difference = difference(asked, actual);
    checkArgument(
        difference == null, "collection \"%s\" %s; choose another name", collection, difference);
  }

  private static @Nullable String difference(FeatureSchema asked, FeatureSchema actual) {
    if (!asked.getDistance().isEmpty() && !asked.getDistance().equals(actual.getDistance())) {
      return "uses the distance %s, not %s".formatted(actual.getDistance(), asked.getDistance());
    }
    if (asked.getKind() != FeatureKind.FEATURE_KIND_UNSPECIFIED
        && asked.getKind() != actual.getKind()) {
      return "stores values of the kind " + Text.label(actual.getKind());
    }
    if (asked.getMatrixCount() > 0 && !asked.getMatrixList().equals(actual.getMatrixList())) {
      return "was not created with this matrix";
    }
    if (asked.getNormalize() && !actual.getNormalize()) {
      return "was created without --normalize";
    }
    if (!asked.getFilter().isEmpty() && !asked.getFilter().equals(actual.getFilter())) {
      return "was created without the filter " + asked.getFilter();
    }
    return asked.getLsh() && !actual.getLsh() ? "was created without an LSH index" : null;
  }
}
