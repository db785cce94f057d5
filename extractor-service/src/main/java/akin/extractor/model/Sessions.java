package akin.extractor.model;

import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import akin.common.Errors;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.github.benmanes.caffeine.cache.RemovalCause;
import com.github.benmanes.caffeine.cache.Scheduler;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The networks that are in memory: a few, each shared by all threads while it is in demand. */
final class Sessions implements AutoCloseable {
  private static final int LOADED = 6;
  private static final Duration IDLE = Duration.ofMinutes(30);

  /** Work with a session, which must not outlast the call. */
  interface Use<R> {
    R with(OrtSession session) throws OrtException;
  }

  /** The cache counts as a user, and the last to leave closes the session. */
  private record Shared(OrtSession session, AtomicInteger users) {
    boolean enter() {
      return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void leave() {
      try {
        if (users.decrementAndGet() == 0) {
          session.close();
        }
      } catch (OrtException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private final LoadingCache<ModelFiles.Version, Shared> loaded =
      Caffeine.newBuilder()
          .maximumSize(LOADED)
          .expireAfterAccess(IDLE)
          .scheduler(Scheduler.systemScheduler())
          .removalListener(
              (ModelFiles.@Nullable Version _, @Nullable Shared shared, RemovalCause _) ->
                  requireNonNull(shared).leave())
          .build(file -> new Shared(load(file), new AtomicInteger(1)));

  <R> R use(ModelFiles.Version file, Use<R> use) {
    Shared shared;
    do {
      shared = loaded.get(file);
    } while (!shared.enter());
    try {
      return use.with(shared.session());
    } catch (OrtException e) {
      throw new BadModel("the model's %s fails: %s", file.path().getFileName(), reason(file, e));
    } finally {
      shared.leave();
    }
  }

  private static OrtSession load(ModelFiles.Version file) {
    OrtEnvironment runtime = Natives.ONNX;
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions();
        FileChannel channel = FileChannel.open(file.path());
        Arena arena = Arena.ofConfined()) {
      file.checkUnchanged();
      // The callers already have a thread for each core.
      options.setIntraOpNumThreads(1);
      // A network may name other files for its weights, which no digest would cover. They are
      // sought in this folder, and since it is none, they are never found.
      options.addConfigEntry(
          "session.model_external_initializers_file_folder_path",
          file.path().toAbsolutePath().toString());
      return runtime.createSession(
          channel.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), arena).asByteBuffer(),
          options);
    } catch (IOException | OrtException | IllegalStateException e) {
      throw new BadModel(
          "its %s must be one ONNX file of under 2 GiB, without external data or custom operators: %s",
          file.path().getFileName(), reason(file, e));
    }
  }

  /** Keeps the operator's paths from clients. */
  private static String reason(ModelFiles.Version file, Exception failure) {
    return Errors.shorten(
        String.valueOf(failure.getMessage())
            .replace(file.path().toAbsolutePath().toString(), "the file"),
        300);
  }

  @Override
  public void close() {
    loaded.invalidateAll();
  }
}
