package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.MediaFiles;
import akin.cli.output.Answers;
import akin.cli.output.Json;
import akin.cli.output.TableAnswers;
import akin.v1.BatchSearchResponse;
import akin.v1.LocateRequest;
import akin.v1.Source;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.grpc.StatusException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "locate",
    sortOptions = false,
    description = "Finds the pictures that an example was cut from, and where.")
final class LocateCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "A collection with --keypoints.")
  String name;

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "The crop. It may have been resized, recompressed, turned or mirrored.")
  Path file;

  @Option(names = "-k", paramLabel = "N", description = "The most sources. Default: 10.")
  int k = 10;

  @Mixin WhereOption where = new WhereOption();

  @Option(names = "--json", description = "Prints one line of JSON.")
  boolean json;

  @Override
  void check(Usage usage) {
    checkArgument(k >= 1, "-k must be at least 1");
  }

  @Override
  int run(Client client) throws IOException, StatusException {
    LocateRequest request =
        LocateRequest.newBuilder()
            .setCollection(name)
            .setMedia(MediaFiles.read(file))
            .setK(k)
            .setFilter(where.filter)
            .build();
    List<Source> sources = client.copies().locate(request).getSourcesList();
    if (json) {
      printJson(sources);
    } else {
      printTable(sources);
    }
    return 0;
  }

  private void printJson(List<Source> sources) {
    JsonArray hits = new JsonArray();
    sources.forEach(source -> hits.add(Json.of(source)));
    JsonObject answer = new JsonObject();
    answer.add("hits", hits);
    answer.addProperty("exact", false);
    out().println(answer);
  }

  private void printTable(List<Source> sources) {
    BatchSearchResponse.Builder answer = BatchSearchResponse.newBuilder().setLast(true);
    answer.getCertificateBuilder().setUnseenBound(Double.NEGATIVE_INFINITY);
    for (Source source : sources) {
      answer
          .addHitsBuilder()
          .setId(source.getId())
          .setDistance(source.getDistance())
          .getLocatorBuilder()
          .setBox(source.getBox());
    }
    new TableAnswers(out()).print(answer.build(), new Answers.Caption(""));
  }
}
