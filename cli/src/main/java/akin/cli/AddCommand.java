package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.MediaFiles;
import akin.cli.output.Text;
import io.grpc.StatusException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "add",
    description = "Adds pictures, and folders of them. An item's id is its file's absolute path.")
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
      description = "The schema of a new collection. Default: ${DEFAULT-VALUE}.")
  String preset = "photos";

  @Override
  int run(Client client) throws IOException, StatusException, InterruptedException {
    MediaFiles media = new MediaFiles(paths);
    checkArgument(
        !media.files().isEmpty(),
        "there are no files in %s",
        paths.size() == 1 ? paths.getFirst() : "those folders");
    Upload upload = Upload.ofMedia(client, name, preset, media, err());
    out().println(upload.summary("file"));
    if (media.hiddenCount() > 0) {
      out().printf("Left out %s.%n", Text.count(media.hiddenCount(), "hidden name"));
    }
    return upload.exitStatus();
  }
}
