package akin.extractor.model;

import static com.google.common.io.Files.fileTraverser;

import akin.common.Errors;
import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.grpc.Status;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;

/** The operator's folder of models. What it has stays as it is; what it lacks is downloaded. */
final class ModelFolder {
  /** No step can be "..", nor a hidden folder. */
  private static final Pattern NAME = Pattern.compile("(\\w[\\w.-]{0,95}/)?\\w[\\w.-]{0,95}");

  /** Any client can ask for a download. */
  private static final long FOLDER_BYTES = 20L << 30;

  private static final String PARTIAL = ".partial";
  private static final Duration ABANDONED = Duration.ofDays(1);

  private final ModelSettings settings;

  ModelFolder(ModelSettings settings) {
    this.settings = settings;
  }

  ModelFiles find(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new BadModel(
          "give a Hugging Face name, as in owner/name, or the name of a folder within the extractor's --models folder");
    }
    Path model = settings.folder().resolve(name);
    if (!isPresent(model)) {
      if (settings.offline() || !name.contains("/")) {
        throw new BadModel(
            "the extractor's --models folder has no such folder with a %s%s",
            Layout.CONFIG, settings.offline() ? ", and --offline forbids downloads" : "");
      }
      try {
        download(name, model);
      } catch (IOException e) {
        throw Errors.of(Status.UNAVAILABLE, "cannot download model \"%s\": %s", name, e);
      }
    }
    return ModelFiles.of(name, model);
  }

  private static boolean isPresent(Path model) {
    return Files.exists(model.resolve(Layout.CONFIG));
  }

  /** The model appears whole or not at all, also for other processes that share the folder. */
  private synchronized void download(String name, Path model) throws IOException {
    if (isPresent(model)) {
      return;
    }
    Files.createDirectories(settings.folder());
    clearAbandoned();
    if (usedBytes() > FOLDER_BYTES) {
      throw new BadModel(
          "the extractor downloads no more once its --models folder holds %d GiB; remove a model",
          FOLDER_BYTES >> 30);
    }
    Path scratch = Files.createTempDirectory(settings.folder(), PARTIAL);
    try {
      Path partial = scratch.resolve("model");
      new Download(settings.hub(), name, partial).run();
      MoreFiles.createParentDirectories(model);
      Files.move(partial, model, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // Another process may have been faster.
      if (!isPresent(model)) {
        throw e;
      }
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private void clearAbandoned() throws IOException {
    try (DirectoryStream<Path> all = Files.newDirectoryStream(settings.folder(), PARTIAL + "*")) {
      for (Path partial : all) {
        if (Instant.ofEpochMilli(partial.toFile().lastModified())
                .isBefore(Instant.now().minus(ABANDONED))
            && Files.exists(partial)) {
          MoreFiles.deleteRecursively(partial, RecursiveDeleteOption.ALLOW_INSECURE);
        }
      }
    }
  }

  /** Unlike {@code Files.walk}, this does not mind files that vanish meanwhile. */
  private long usedBytes() {
    return Streams.stream(fileTraverser().breadthFirst(settings.folder().toFile()))
        .mapToLong(File::length)
        .sum();
  }
}
