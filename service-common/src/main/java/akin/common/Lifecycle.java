package akin.common;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes what a process has started, last first. */
public final class Lifecycle implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Lifecycle.class);

  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final List<AutoCloseable> farewells = new ArrayList<>();

  public synchronized <T extends AutoCloseable> T add(T resource) {
    started.push(resource);
    return resource;
  }

  /** Adds a step that runs before anything is closed, while the process still serves. */
  public synchronized void addFarewell(AutoCloseable step) {
    farewells.add(step);
  }

  @Override
  public synchronized void close() {
    farewells.forEach(started::push);
    farewells.clear();
    while (!started.isEmpty()) {
      try {
        started.pop().close();
      } catch (Exception e) {
        LOG.warn("Could not shut down cleanly", e);
      }
    }
  }
}
