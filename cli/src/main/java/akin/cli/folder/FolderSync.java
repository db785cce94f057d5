package akin.cli.folder;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import akin.cli.Client;
import akin.cli.files.MediaFiles;
import akin.cli.output.Progress;
import akin.cli.output.Text;
import akin.v1.Collection;
import com.google.common.base.Throwables;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.grpc.Status;
import io.grpc.StatusException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a collection agree with some files and folders, and accounts for every file. The collection
 * is its only memory, so a run that was stopped is resumed by the next.
 */
public final class FolderSync {
  /** Keeps the extractor busy while other files are being sent and stored. */
  public static final int USUAL_JOBS = 2 * Runtime.getRuntime().availableProcessors() + 2;

  private final FileSync files;
  private final MediaFiles media;
  private final Multiset<Outcome> outcomes = ConcurrentHashMultiset.create();

  public FolderSync(Client client, Collection collection, MediaFiles media)
      throws StatusException, IOException {
    checkArgument(
        collection.getSchema().getFeaturesList().stream()
            .anyMatch(feature -> !feature.getExtractor().isEmpty()),
        "collection \"%s\" has no feature that is computed from media; choose another name",
        collection.getName());
    StoredFiles stored = new StoredFiles(client, collection, media);
    this.files = new FileSync(client, collection.getName(), stored, new Vanished(stored, media));
    this.media = media;
  }

  /** Works on so many files at once, and returns the exit status. */
  public int run(int jobs, PrintWriter out, PrintWriter err)
      throws StatusException, InterruptedException {
    try (Progress progress =
        new Progress(err, "Adding", media.files().size() + media.unreadable().size())) {
      media.unreadable().forEach(path -> skip(path + " cannot be read", progress));
      try {
        syncAll(jobs, progress);
      } catch (StatusException e) {
        progress.note(
            "Stopped after %s. Run the command again to resume."
                .formatted(Text.count(outcomes.size(), "file")));
        throw e;
      }
    }
    // Last, so that a move which is cut short can still find its old item.
    files.delete(files.vanished().ids());
    out.println(summary());
    if (media.hiddenCount() > 0) {
      out.printf("Left out %s.%n", Text.count(media.hiddenCount(), "hidden name"));
    }
    return outcomes.contains(Outcome.SKIPPED) ? 1 : 0;
  }

  private void syncAll(int jobs, Progress progress) throws StatusException, InterruptedException {
    Queue<Path> waiting = new ConcurrentLinkedQueue<>(media.files());
    Callable<@Nullable Void> worker =
        () -> {
          try {
            for (Path file; (file = waiting.poll()) != null; ) {
              sync(file, progress);
            }
            return null;
          } finally {
            waiting.clear();
          }
        };
    try (ExecutorService threads = Executors.newFixedThreadPool(jobs)) {
      for (Future<?> result : threads.invokeAll(Collections.nCopies(jobs, worker))) {
        result.get();
      }
    } catch (ExecutionException e) {
      Throwables.throwIfInstanceOf(requireNonNull(e.getCause()), StatusException.class);
      throw new IllegalStateException(e.getCause());
    }
  }

  private void sync(Path file, Progress progress) throws StatusException, InterruptedException {
    try {
      outcomes.add(files.sync(file));
      progress.advance(1);
    } catch (IOException e) {
      String problem = Text.describe(e);
      skip(problem.contains(file.toString()) ? problem : file + ": " + problem, progress);
    } catch (StatusException e) {
      if (e.getStatus().getCode() != Status.Code.INVALID_ARGUMENT) {
        throw e;
      }
      skip(MediaFiles.id(file) + ": " + Text.describe(e), progress);
    }
  }

  private void skip(String problem, Progress progress) {
    outcomes.add(Outcome.SKIPPED);
    progress.advance(1);
    progress.note("Skipped: " + problem);
  }

  /** Returns a sentence such as "photos: 3 files; 2 added, 1 unchanged." */
  private String summary() {
    int removed = files.vanished().ids().size() - outcomes.count(Outcome.MOVED);
    return "%s: %s; %s.%s"
        .formatted(
            files.collection(),
            Text.count(outcomes.size(), "file"),
            Stream.of(Outcome.values())
                .filter(outcome -> outcome == Outcome.ADDED || outcomes.contains(outcome))
                .map(
                    outcome ->
                        String.format(
                            Locale.ROOT, "%,d %s", outcomes.count(outcome), Text.label(outcome)))
                .collect(Collectors.joining(", ")),
            removed == 0
                ? ""
                : " Removed %s whose file is gone.".formatted(Text.count(removed, "item")));
  }
}
