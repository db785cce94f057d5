package akin.cli.files;

import static com.google.common.base.Preconditions.checkArgument;

import akin.v1.FeatureKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a file of items or of queries. */
public final class FileOptions {
  @Option(
      names = "--format",
      paramLabel = "F",
      description = "npy, csv, tsv, fasta, lines, geojson or jsonl. Default: by the file's name.")
  @Nullable Format format;

  @Option(
      names = "--delimiter",
      paramLabel = "C",
      description = "What separates a table's columns, such as ';'. A space stands for any blanks.")
  @Nullable Character delimiter;

  @Option(
      names = "--header",
      negatable = true,
      description = "Whether a table's first row names its columns. Default: if it has only words.")
  @Nullable Boolean header;

  @Option(
      names = "--id-column",
      paramLabel = "COL",
      description = "The column of ids: its number, from 1, or its name in the header.")
  @Nullable String idColumn;

  @Option(
      names = "--label-column",
      paramLabel = "COL",
      description = "The column that holds the attribute \"label\": 1 in the UCR archive.")
  @Nullable String labelColumn;

  @Option(names = "--no-label", description = "Measures a column even if it looks like labels.")
  boolean noLabel;

  @Option(
      names = "--attribute-columns",
      paramLabel = "[NAME=]COL",
      split = ",",
      description = "The columns that hold attributes.")
  List<String> attributeColumns = new ArrayList<>();

  @Option(
      names = "--id-property",
      paramLabel = "NAME",
      description = "The property of GeoJSON features that holds their ids.")
  @Nullable String idProperty;

  @Option(names = "--feature-ids", description = "Takes the \"id\" of each GeoJSON feature.")
  boolean featureIds;

  @Option(
      names = "--row-ids",
      description = "Numbers the rows from 0, whatever ids the file gives.")
  boolean rowIds;

  /** Tells whether any of these options was given. */
  public boolean anyGiven() {
    return format != null || rowIds || concernTables() || concernGeoJson();
  }

  /** Refuses the options that would have no effect. */
  void checkSuit(Format actual, FeatureKind kind) {
    checkArgument(
        actual.isTable(kind) || !concernTables(),
        "it is not read as a table, so the options for columns, headers and delimiters do not apply");
    checkArgument(
        actual == Format.GEOJSON || !concernGeoJson(),
        "it is not read as GeoJSON, so --id-property and --feature-ids do not apply");
    checkArgument(
        idProperty == null || !featureIds, "give --id-property or --feature-ids, not both");
    checkArgument(labelColumn == null || !noLabel, "give --label-column or --no-label, not both");
  }

  boolean takeIdsFrom(Format actual) {
    return !rowIds
        && (actual == Format.FASTA
            || actual == Format.JSONL
            || idColumn != null
            || concernGeoJson());
  }

  private boolean concernTables() {
    return delimiter != null
        || header != null
        || idColumn != null
        || labelColumn != null
        || noLabel
        || !attributeColumns.isEmpty();
  }

  private boolean concernGeoJson() {
    return idProperty != null || featureIds;
  }
}
