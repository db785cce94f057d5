package akin.engine.store;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Flushes and merges the stores of a node in the background. Each job has a thread, so that a long
 * merge never holds up the flushes that make room for writes.
 */
public final class Upkeep implements AutoCloseable {
  /** A store is flushed once it buffers this much, or all stores together twice this. */
  public static final long FLUSH_BYTES = 32 << 20;

  /** A store that has been left alone this long is flushed, and merged eagerly. */
  private static final Duration IDLE = Duration.ofMillis(500);

  /** Under a trickle of writes, this bounds the buffer that every query must scan. */
  private static final Duration MAX_BUFFER_AGE = Duration.ofSeconds(5);

  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration RETRY = Duration.ofSeconds(2);
  private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);

  private interface Job {
    /** Tells whether there was anything to do. */
    boolean run(Member member) throws IOException;
  }

  private static final class Member {
    final Store store;
    final Runnable onCheckpoint;
    long lastCleanNanos = System.nanoTime();

    Member(Store store, Runnable onCheckpoint) {
      this.store = store;
      this.onCheckpoint = onCheckpoint;
    }
  }

  private final List<Member> members = new CopyOnWriteArrayList<>();
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          2, Thread.ofPlatform().name("akin-upkeep-", 0).daemon().factory());
  private final long reserveBytes;

  /** Starts the threads. Merges leave {@code reserveBytes} of the disk free. */
  public Upkeep(long reserveBytes) {
    this.reserveBytes = reserveBytes;
    threads.execute(() -> repeat(this::flush));
    threads.execute(() -> repeat(this::merge));
  }

  /** Looks after a store, and calls {@code onCheckpoint} whenever its checkpoint may have moved. */
  public void add(Store store, Runnable onCheckpoint) {
    members.add(new Member(store, onCheckpoint));
  }

  /** Returns the size of the writes, over all stores, that are in no segment yet. */
  public long bufferedBytes() {
    return members.stream().mapToLong(member -> member.store.bufferedBytes()).sum();
  }

  private boolean flush(Member member) throws IOException {
    Store store = member.store;
    long now = System.nanoTime();
    if (!store.needsFlush()) {
      member.lastCleanNanos = now;
      return false;
    }
    boolean old = now - member.lastCleanNanos > MAX_BUFFER_AGE.toNanos();
    boolean full = store.bufferedBytes() >= FLUSH_BYTES || bufferedBytes() >= 2 * FLUSH_BYTES;
    if (!old && !full && !isIdle(store)) {
      return false;
    }
    store.flush(full || !old);
    member.lastCleanNanos = System.nanoTime();
    member.onCheckpoint.run();
    return true;
  }

  private boolean merge(Member member) throws IOException {
    Store store = member.store;
    boolean quiet = isIdle(store) && store.bufferedBytes() == 0;
    return store.merge(quiet ? MergePolicy.IDLE : MergePolicy.BUSY, reserveBytes);
  }

  private static boolean isIdle(Store store) {
    return store.idleTime().compareTo(IDLE) >= 0;
  }

  private void repeat(Job job) {
    try {
      while (!threads.isShutdown()) {
        Duration pause = POLL;
        members.removeIf(member -> member.store.isRetired());
        for (Member member : members) {
          try {
            if (job.run(member)) {
              pause = Duration.ZERO;
            }
          } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (!threads.isShutdown() && !member.store.isRetired()) {
              LOG.error(
                  "Could not write a segment; the log still has its items. Will try again.", e);
              Thread.sleep(RETRY);
            }
          }
        }
        Thread.sleep(pause);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Abandons work in progress, whose items the log still has, and waits for the threads. */
  @Override
  public void close() {
    threads.shutdownNow();
    threads.close();
  }
}
