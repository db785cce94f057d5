package akin.index.raft;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How far a replica has come since it was opened or replaced. */
final class Progression {
  private final Replica replica;
  private volatile long sinceNanos = System.nanoTime();
  private volatile boolean caughtUp;

  Progression(Replica replica) {
    this.replica = replica;
  }

  /**
   * A checkpoint may hold half of a later overwrite, so a replica is whole only once it has passed
   * a barrier that began after it was made.
   */
  boolean isCaughtUp() {
    return caughtUp;
  }

  void noteCaughtUp() {
    caughtUp = true;
  }

  /** Tells whether it has applied every entry of the last so many milliseconds itself. */
  boolean remembers(long millis) {
    return System.nanoTime() - sinceNanos >= TimeUnit.MILLISECONDS.toNanos(millis);
  }

  /** Waits for the read index that was asked for at a time of {@code System.nanoTime}. */
  synchronized boolean catchUp(long index, long askedNanos, Duration patience)
      throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (replica.reached().index() < index && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    boolean passed = replica.reached().index() >= index && askedNanos - sinceNanos > 0;
    caughtUp |= passed;
    return passed;
  }

  synchronized void signal() {
    notifyAll();
  }

  synchronized void replace(Path copy) throws IOException {
    caughtUp = false;
    sinceNanos = System.nanoTime();
    replica.replaceBy(copy);
  }
}
