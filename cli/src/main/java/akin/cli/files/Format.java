package akin.cli.files;

import static akin.v1.FeatureKind.FEATURE_KIND_BITS;
import static akin.v1.FeatureKind.FEATURE_KIND_GEOMETRY;
import static akin.v1.FeatureKind.FEATURE_KIND_SERIES;
import static akin.v1.FeatureKind.FEATURE_KIND_STRING;
import static akin.v1.FeatureKind.FEATURE_KIND_UNSPECIFIED;
import static akin.v1.FeatureKind.FEATURE_KIND_VECTOR;
import static com.google.common.base.Preconditions.checkArgument;

import akin.v1.FeatureKind;
import com.google.common.base.Ascii;
import com.google.common.io.Files;
import java.nio.file.Path;

/** The formats that {@code import} and {@code search --queries} read. */
public enum Format {
  NPY,
  CSV,
  TSV,
  FASTA,
  LINES,
  GEOJSON,
  JSONL;

  /** Tells the format from a file's name. Lists of words often have no extension. */
  static Format of(Path file, FeatureKind wanted) {
    String name = Ascii.toLowerCase(file.toString()).replaceFirst("\\.gz$", "");
    return switch (Files.getFileExtension(name)) {
      case "npy", "npz" -> NPY;
      case "csv" -> CSV;
      case "tsv", "tab" -> TSV;
      case "fasta", "fa", "fas", "fna", "faa", "ffn", "frn" -> FASTA;
      case "txt" -> LINES;
      case "geojson", "json" -> GEOJSON;
      case "jsonl", "ndjson" -> JSONL;
      default -> {
        checkArgument(
            wanted == FEATURE_KIND_STRING,
            "its name does not tell its format; give --format npy, csv, tsv, fasta, lines, geojson or jsonl");
        yield LINES;
      }
    };
  }

  /** Returns the kind to read: the one that is wanted, or else the format's usual one. */
  FeatureKind kind(FeatureKind wanted) {
    if (wanted == FEATURE_KIND_UNSPECIFIED) {
      return switch (this) {
        case NPY, CSV, TSV -> FEATURE_KIND_VECTOR;
        case FASTA, LINES -> FEATURE_KIND_STRING;
        case GEOJSON -> FEATURE_KIND_GEOMETRY;
        case JSONL -> wanted;
      };
    }
    checkArgument(
        switch (this) {
          case NPY -> isNumeric(wanted);
          case FASTA -> wanted == FEATURE_KIND_STRING;
          case GEOJSON -> wanted == FEATURE_KIND_GEOMETRY;
          case CSV, TSV, LINES, JSONL -> true;
        },
        "the collection's distance compares %s values, which the format %s does not hold; check --distance and --format",
        Ascii.toLowerCase(wanted.name().replace("FEATURE_KIND_", "")),
        Ascii.toLowerCase(name()));
    return wanted;
  }

  /** Tells whether a file of this format is read as columns, for values of a kind. */
  boolean isTable(FeatureKind kind) {
    return this == CSV || this == TSV || (this == LINES && isNumeric(kind));
  }

  static boolean isNumeric(FeatureKind kind) {
    return kind == FEATURE_KIND_VECTOR || kind == FEATURE_KIND_SERIES || kind == FEATURE_KIND_BITS;
  }
}
