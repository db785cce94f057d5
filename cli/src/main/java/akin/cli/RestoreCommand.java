package akin.cli;

import static java.util.Objects.requireNonNull;

import akin.cli.backup.BackupFolder;
import akin.cli.backup.BackupReader;
import akin.cli.output.Progress;
import akin.cli.output.Text;
import akin.v1.BackupPiece;
import akin.v1.RestoreRequest;
import akin.v1.RestoreResponse;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Creates collections from a backup: all, or none.")
final class RestoreCommand extends ClientCommand {
  @Parameters(
      index = "0",
      paramLabel = "PATH",
      description = "A backup, or a folder for its newest.")
  Path path;

  @Parameters(
      index = "1..*",
      paramLabel = "NAME[=NEW]",
      description = "The collections, each perhaps with a new name. Default: all.")
  List<String> choices = List.of();

  @Option(
      names = "--verify",
      description = "Only verifies the backup and lists its collections. Needs no server.")
  boolean verifyOnly;

  /** The name that each chosen collection is to get. */
  private final Map<String, String> names = new LinkedHashMap<>();

  @Override
  void check(Usage usage) {
    for (String choice : choices) {
      List<String> parts = Splitter.on('=').limit(2).splitToList(choice);
      usage.check(
          names.put(parts.getFirst(), parts.getLast()) == null,
          parts.getFirst() + " is named twice");
    }
  }

  @Override
  public Integer call() throws IOException, StatusException, InterruptedException {
    if (!verifyOnly) {
      return super.call();
    }
    check(usage());
    Path file = file();
    chosen(file, BackupReader.verify(file))
        .forEach(
            (name, count) ->
                out().printf("%s  %s%n", Text.printable(name), Text.count(count, "item")));
    out().printf("%s is whole.%n", Text.printable(file.toString()));
    return 0;
  }

  private Path file() throws IOException {
    return Files.isDirectory(path) ? BackupFolder.newest(path) : path;
  }

  /** Returns the sizes of the chosen collections. */
  private Map<String, Long> chosen(Path file, BackupReader.Contents contents) throws IOException {
    Set<String> saved = contents.counts().keySet();
    for (String name : names.keySet()) {
      if (!saved.contains(name)) {
        throw new IOException(
            "%s has no collection \"%s\"; it has %s"
                .formatted(file, name, saved.isEmpty() ? "none" : String.join(", ", saved)));
      }
    }
    return Maps.filterKeys(contents.counts(), this::isChosen);
  }

  private boolean isChosen(String name) {
    return names.isEmpty() || names.containsKey(name);
  }

  @Override
  int run(Client client) throws IOException, StatusException, InterruptedException {
    Path file = file();
    BackupReader.Contents verified = BackupReader.verify(file);
    Map<String, Long> counts = chosen(file, verified);
    long total = counts.values().stream().mapToLong(Long::longValue).sum();
    BlockingClientCall<RestoreRequest, RestoreResponse> call = client.backups().restore();
    try (BackupReader reader = new BackupReader(file);
        Progress progress = new Progress(err(), "Restoring", total)) {
      for (BackupPiece saved; (saved = reader.next()) != null; ) {
        if (reader.contents().id() != verified.id()) {
          throw new IOException(file + " was replaced after it was verified");
        }
        BackupPiece piece = adapted(saved, total);
        if (piece != null) {
          if (!call.write(RestoreRequest.newBuilder().setPiece(piece).build())) {
            break; // The read below tells why.
          }
          progress.advance(piece.getItems().getCount());
        }
      }
    }
    call.halfClose();
    RestoreResponse response = requireNonNull(call.read(), "the server ended the call early");
    out()
        .printf(
            "Restored %s from %s.%n",
            BackupCommand.describe(counts), Text.printable(file.toString()));
    response
        .getTakenAliasesList()
        .forEach(
            alias ->
                out().printf("The name of the alias %s is taken, and stays as it is.%n", alias));
    return 0;
  }

  /** Returns a piece under its collection's new name, or null if that is left out. */
  private @Nullable BackupPiece adapted(BackupPiece saved, long total) {
    BackupPiece.Builder piece = saved.toBuilder();
    if (saved.hasTotal()) {
      return piece.setTotal(total).build();
    }
    String name =
        saved.hasItems()
            ? saved.getItems().getCollection()
            : saved.getCollection().getCollection().getName();
    if (saved.hasItems()) {
      piece.getItemsBuilder().setCollection(names.getOrDefault(name, name));
    } else {
      piece.getCollectionBuilder().getCollectionBuilder().setName(names.getOrDefault(name, name));
    }
    return isChosen(name) ? piece.build() : null;
  }
}
