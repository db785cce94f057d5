package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.FileOptions;
import akin.cli.files.Row;
import akin.cli.files.RowFile;
import akin.cli.output.Progress;
import akin.cli.output.SchemaText;
import akin.cli.output.Text;
import akin.common.Errors;
import akin.v1.FeatureSchema;
import akin.v1.Item;
import com.google.common.collect.Iterators;
import io.grpc.Status;
import io.grpc.StatusException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    sortOptions = false,
    abbreviateSynopsis = true,
    description =
        "Imports vectors, bits, series, strings, geometries or whole items. Ids are row numbers from 0, unless the file gives them.")
final class ImportCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "The collection; created if missing.")
  String name;

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description =
          "NumPy, CSV, TSV, FASTA, lines of text, GeoJSON or JSON lines; text may be .gz.")
  Path file;

  @Mixin FeatureOptions definition = new FeatureOptions();
  @Mixin FileOptions reading = new FileOptions();

  @Option(
      names = "--id-prefix",
      paramLabel = "TEXT",
      description = "Goes before each id, so that two files can share a collection.")
  String idPrefix = "";

  private final Set<String> seen = new HashSet<>();

  @Override
  int run(Client client) throws IOException, StatusException, InterruptedException {
    FeatureSchema asked = definition.feature();
    List<FeatureSchema> features = existingFeatures(client);
    features.forEach(feature -> FeatureOptions.checkAgree(asked, feature, name));
    boolean isNew = features.isEmpty();
    Upload upload;
    try (RowFile rows =
        new RowFile(file, reading, features.size() == 1 ? features.getFirst() : asked)) {
      if (rows.holdsItems()) {
        checkArgument(
            !isNew,
            "there is no collection \"%s\", and JSON lines do not tell a schema; make one with \"akin create\"",
            name);
      } else {
        features = isNew ? create(client, asked, rows) : features;
        checkFits(features, rows);
      }
      try (Progress progress = new Progress(err(), "Importing", rows.count())) {
        upload = new Upload(client, name, progress);
        upload.send(
            Iterators.transform(
                rows,
                row -> new Row(row.number(), row.place(), () -> item(row, rows.hasOwnIds()))));
      }
    }
    out().println(upload.summary("row"));
    if (isNew) {
      out()
          .printf(
              "The collection is new, with the feature %s.%n",
              SchemaText.feature(features.getFirst()));
    }
    return upload.exitStatus();
  }

  /** Returns none if the collection is missing. */
  private List<FeatureSchema> existingFeatures(Client client) throws StatusException {
    try {
      return client.describe(name).getCollection().getSchema().getFeaturesList();
    } catch (StatusException e) {
      if (e.getStatus().getCode() == Status.Code.NOT_FOUND) {
        return List.of();
      }
      throw e;
    }
  }

  private List<FeatureSchema> create(Client client, FeatureSchema asked, RowFile rows)
      throws StatusException {
    FeatureSchema.Builder feature =
        asked.toBuilder().setKind(rows.kind()).setDimension(rows.dimension());
    if (feature.getDistance().isEmpty()) {
      feature.setDistance(FeatureOptions.usualDistance(rows.kind()));
    }
    List<FeatureSchema> features;
    try {
      features = client.ensure(name, feature).getSchema().getFeaturesList();
    } catch (StatusException e) {
      boolean guessed = !asked.getDistance().isEmpty() && asked.getKind() != rows.kind();
      if (guessed && e.getStatus().getCode() == Status.Code.INVALID_ARGUMENT) {
        throw new IllegalArgumentException(
            "%s (for a plug-in, the rows are read as --kind %s unless you give another)"
                .formatted(Text.describe(e), Text.label(rows.kind())),
            e);
      }
      throw e;
    }
    // Another import may have created it first.
    features.forEach(actual -> FeatureOptions.checkAgree(asked, actual, name));
    return features;
  }

  private void checkFits(List<FeatureSchema> features, RowFile rows) {
    checkArgument(
        features.size() == 1,
        "collection \"%s\" has %s features, but %s fills only one; import whole items as JSON lines",
        name,
        features.size(),
        file);
    rows.checkFits(features.getFirst(), name);
  }

  private Item item(Row row, boolean mayRepeat) throws IOException {
    Item item = row.content().read();
    if (mayRepeat && !seen.add(item.getId())) {
      throw new IllegalArgumentException(
          "an earlier row has the same id, %s; to keep both, give --row-ids"
              .formatted(Errors.quote(item.getId())));
    }
    return idPrefix.isEmpty() ? item : item.toBuilder().setId(idPrefix + item.getId()).build();
  }
}
