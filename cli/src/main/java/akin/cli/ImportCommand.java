package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.NpyFile;
import akin.v1.Collection;
import akin.v1.FeatureSchema;
import com.google.common.base.Ascii;
import io.grpc.StatusException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description =
        "Imports the rows of a .npy file as vectors. Their ids are their row numbers, from 0.")
final class ImportCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "The collection; created if missing.")
  String name;

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "A NumPy array with a row for each vector.")
  Path file;

  @Option(
      names = "--distance",
      paramLabel = "D",
      description = "l2 (the default for a new collection), cosine or dot.")
  String distance = "";

  @Option(
      names = "--lsh",
      description = "Gives a new collection an LSH index as well, for search --plan lsh.")
  boolean lsh;

  @Option(
      names = "--id-prefix",
      paramLabel = "TEXT",
      description = "Goes before each row number, so that two files can share a collection.")
  String idPrefix = "";

  @Override
  int run(Client client) throws IOException, StatusException, InterruptedException {
    NpyFile rows = new NpyFile(file);
    FeatureSchema.Builder feature =
        FeatureSchema.newBuilder().setDimension(rows.columns()).setDistance(distance).setLsh(lsh);
    checkFits(client.ensure(name, feature), rows);
    Upload upload;
    try (Progress progress = new Progress(err(), "Importing", rows.rows())) {
      upload = new Upload(client, name, progress);
      upload.send(
          LongStream.range(0, rows.rows())
              .mapToObj(row -> Client.item(idPrefix + row, rows.row(row)))
              .iterator(),
          id -> "row " + id.substring(idPrefix.length()));
    }
    out().println(upload.summary("row"));
    return upload.exitStatus();
  }

  private void checkFits(Collection collection, NpyFile rows) {
    List<FeatureSchema> features = collection.getSchema().getFeaturesList();
    checkArgument(
        features.size() == 1,
        "collection \"%s\" has %s features, but a .npy file fills only one; write its items through the API",
        name,
        features.size());
    FeatureSchema feature = features.getFirst();
    checkArgument(
        feature.getDimension() == rows.columns(),
        "%s has %s dimensions, but collection \"%s\" stores %s",
        file,
        rows.columns(),
        name,
        feature.getDimension());
    checkArgument(
        distance.isEmpty() || Ascii.equalsIgnoreCase(distance, feature.getDistance()),
        "collection \"%s\" uses the distance %s, not %s; choose another name",
        name,
        feature.getDistance(),
        distance);
    checkArgument(
        !lsh || feature.getLsh(),
        "collection \"%s\" was created without an LSH index; choose another name",
        name);
  }
}
