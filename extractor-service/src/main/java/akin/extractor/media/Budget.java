package akin.extractor.media;

import akin.common.Errors;
import com.sun.management.OperatingSystemMXBean;
import io.grpc.Context;
import io.grpc.Status;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Semaphore;

/**
 * Memory that all decoders share, so that more cores do not need more of it. Work that needs the
 * whole budget, or more, runs alone. A thread that holds both budgets takes the heap's first.
 */
final class Budget {
  static final Budget HEAP = new Budget(Runtime.getRuntime().maxMemory() / 4);

  /** For child processes. In a container, the total is the container's limit. */
  static final Budget CHILDREN =
      new Budget(
          ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize()
              / 4);

  private final int mebibytes;
  private final Semaphore free;

  interface Work<T> {
    T run() throws IOException;
  }

  Budget(long bytes) {
    mebibytes = (int) (bytes >> 20);
    free = new Semaphore(mebibytes, true);
  }

  <T> T spend(long bytes, Work<T> work) throws IOException {
    int share = (int) Math.min(mebibytes, Math.ceilDiv(bytes, 1 << 20));
    try {
      free.acquire(share);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Errors.of(Status.UNAVAILABLE, "the extractor is stopping");
    }
    try {
      Errors.throwIfCancelled(Context.current());
      return work.run();
    } finally {
      free.release(share);
    }
  }
}
