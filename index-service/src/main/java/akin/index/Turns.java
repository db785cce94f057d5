package akin.index;

import akin.common.Errors;
import akin.common.Quota;
import io.grpc.Context;
import jakarta.inject.Singleton;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Shares the cores among a node's searches. A few run, and a bounded number wait. They take turns,
 * so that long ones hold up neither short ones nor the node's other calls.
 */
@Singleton
final class Turns {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final Quota places = Quota.ofPlaces(128L * CORES, "searches on an index node");
  private final Semaphore running = new Semaphore(2 * CORES, true);

  /** Runs work in one of the places for searches, or refuses it. */
  <R> R admit(Supplier<R> work) {
    return places.inPlace(work);
  }

  /** Runs admitted work in its turns. It is given a maker of a {@link Pause} for each thread. */
  <R> R take(Function<Supplier<Runnable>, R> work) {
    Context call = Context.current();
    Thread holder = Thread.currentThread();
    running.acquireUninterruptibly();
    try {
      Errors.throwIfCancelled(call);
      return work.apply(
          () ->
              Thread.currentThread().equals(holder)
                  ? new Pause(call, this::pass)
                  : new Pause(call));
    } finally {
      running.release();
    }
  }

  private void pass() {
    if (!running.hasQueuedThreads()) {
      Pause.giveWay();
      return;
    }
    // A carrier runs the threads that it has woken before any others, so searches that only woke
    // each other would shut out new calls.
    LockSupport.parkNanos(1);
    running.release();
    running.acquireUninterruptibly();
  }
}
