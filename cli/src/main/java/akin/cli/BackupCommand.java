package akin.cli;

import akin.cli.backup.BackupFolder;
import akin.cli.backup.BackupReader;
import akin.cli.backup.BackupWriter;
import akin.cli.output.Progress;
import akin.cli.output.Text;
import akin.v1.BackupRequest;
import akin.v1.BackupResponse;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Saves collections in a file, while the cluster serves.")
final class BackupCommand extends ClientCommand {
  @Parameters(
      index = "0",
      paramLabel = "PATH",
      description =
          "A new file; or a folder, which gets one named by the time. End a new folder with /.")
  String path;

  @Parameters(index = "1..*", paramLabel = "NAME", description = "The collections. Default: all.")
  List<String> names = List.of();

  @Option(names = "--overwrite", description = "Replaces the file, once the new backup is whole.")
  boolean overwrite;

  @Override
  int run(Client client) throws IOException, StatusException, InterruptedException {
    Path given = Path.of(path);
    Path file = path.endsWith("/") || Files.isDirectory(given) ? BackupFolder.next(given) : given;
    BackupReader.Contents contents;
    try (BackupWriter writer = new BackupWriter(file, overwrite);
        Progress progress = new Progress(err(), "Saving", -1)) {
      BlockingClientCall<?, BackupResponse> call =
          client.backups().backup(BackupRequest.newBuilder().addAllCollections(names).build());
      for (BackupResponse step; (step = call.read()) != null; ) {
        switch (step.getStepCase()) {
          case PIECE -> writer.add(step.getPiece());
          case KEEP -> writer.keep();
          case DISCARD -> writer.discard();
          case STEP_NOT_SET -> throw new IOException("the server is of a later release; use that");
        }
        progress.advance(step.getPiece().getItems().getCount());
      }
      contents = writer.commit();
    }
    out().printf("Saved %s in %s.%n", describe(contents.counts()), Text.printable(file.toString()));
    return 0;
  }

  /** Returns words such as "30 items of 2 collections". */
  static String describe(Map<String, Long> counts) {
    return Text.count(counts.values().stream().mapToLong(Long::longValue).sum(), "item")
        + " of "
        + Text.count(counts.size(), "collection");
  }
}
