package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.MediaFiles;
import akin.cli.folder.FolderSync;
import akin.v1.Collection;
import io.grpc.StatusException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "add",
    sortOptions = false,
    description =
        "Adds media files and folders, or brings them up to date. An item's id is its file's absolute path.")
final class AddCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "The collection; created if missing.")
  String name;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "PATH",
      description = "Files and folders.")
  List<Path> paths;

  @Option(
      names = "--preset",
      paramLabel = "P",
      description =
          "The schema of a new collection: "
              + PresetOptions.PRESETS
              + ". Default: what suits most of the files.")
  @Nullable String preset;

  @Mixin PresetOptions options = new PresetOptions();

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "How many files to work on at once. Default: ${DEFAULT-VALUE}.")
  int jobs = FolderSync.USUAL_JOBS;

  @Override
  void check(Usage usage) {
    usage.check(jobs >= 1 && jobs <= 1024, "--jobs must be from 1 to 1024");
  }

  @Override
  int run(Client client) throws IOException, StatusException, InterruptedException {
    MediaFiles media = new MediaFiles(paths);
    Collection collection = client.find(name).orElse(null);
    if (collection == null) {
      checkArgument(
          !media.files().isEmpty(),
          "there are no files in %s",
          paths.size() == 1 ? paths.getFirst() : "those folders");
      collection =
          client.ensure(
              options.request(name, preset != null ? preset : PresetOptions.guess(media.files())));
      out().printf("Created %s with the preset %s.%n", name, collection.getPreset()).flush();
    }
    options.check(collection, preset);
    return new FolderSync(client, collection, media).run(jobs, out(), err());
  }
}
