package akin.index;

import akin.common.Overload;
import io.grpc.Status;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * The heap for queries that bound every row, such as weighted sums. They get it in their order of
 * arrival. One that needs all of it, or more, runs alone.
 */
final class BoundsMemory {
  /** This also parts two stepped searches that each hold on one node what the other waits for. */
  private static final Duration MAX_WAIT = Duration.ofSeconds(30);

  private final int kibibytes;
  private final Semaphore free;

  BoundsMemory(long bytes) {
    kibibytes = (int) Math.min(Integer.MAX_VALUE, bytes >> 10);
    free = new Semaphore(kibibytes, true);
  }

  /** What one stream holds. For one thread at a time. */
  final class Lease implements AutoCloseable {
    private int held;

    /** Gives up what it holds, and waits for so many bytes. */
    void renew(long bytes) {
      close();
      int share = (int) Math.min(kibibytes, bytes >> 10);
      if (share > 0) {
        acquire(share);
        held = share;
      }
    }

    @Override
    public void close() {
      if (held > 0) {
        free.release(held);
        held = 0;
      }
    }
  }

  private void acquire(int share) {
    try {
      if (!free.tryAcquire(share, MAX_WAIT.toSeconds(), TimeUnit.SECONDS)) {
        throw Overload.refusal(
            "the %d MiB for weighted sums and sketch queries on an index node are in use",
            kibibytes >> 10);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Status.CANCELLED.withCause(e).asRuntimeException();
    }
  }
}
