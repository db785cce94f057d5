package akin.common.security;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads files again when they change. It compares what they hold, so it also sees a swapped link,
 * which is how Kubernetes updates a secret, and a copy that kept an old date.
 */
public final class Watcher implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Watcher.class);
  private static final Duration PERIOD = Duration.ofMillis(400);

  /** Reads files and puts them to use. */
  interface Loader {
    void load() throws IOException;
  }

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("akin-file-watch").daemon().factory());

  /** Loads the files now, or throws. A later failure is logged, after its consequence. */
  void watch(List<OptionFile> files, Loader loader, String consequence) throws IOException {
    for (OptionFile file : files) {
      if (Files.exists(file.path()) && !Files.isRegularFile(file.path())) {
        throw file.problem("it is not a regular file");
      }
    }
    Watch watch = new Watch(files, loader, consequence);
    loader.load();
    var _ =
        timer.scheduleWithFixedDelay(
            watch::look, PERIOD.toMillis(), PERIOD.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    timer.shutdown();
  }

  private static final class Watch {
    private final List<OptionFile> files;
    private final Loader loader;
    private final String consequence;
    private List<String> seen;
    private boolean due;
    private String lastProblem = "";

    Watch(List<OptionFile> files, Loader loader, String consequence) {
      this.files = files;
      this.loader = loader;
      this.consequence = consequence;
      seen = contents();
    }

    /** A change is loaded once two looks agree, since the first may catch it half written. */
    void look() {
      List<String> now = contents();
      if (!now.equals(seen)) {
        seen = now;
        due = true;
      } else if (due) {
        load();
      }
    }

    private void load() {
      try {
        loader.load();
        LOG.info("Loaded {}", files);
        due = false;
        lastProblem = "";
      } catch (IOException | RuntimeException e) {
        String problem = String.valueOf(e.getMessage());
        if (!problem.equals(lastProblem)) {
          LOG.error("{}: {}", consequence, problem);
        }
        lastProblem = problem;
      }
    }

    private List<String> contents() {
      List<String> contents = new ArrayList<>();
      for (OptionFile file : files) {
        try {
          contents.add(file.read());
        } catch (IOException e) {
          contents.add(e.toString());
        }
      }
      return contents;
    }
  }
}
