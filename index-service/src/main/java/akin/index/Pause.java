package akin.index;

import akin.common.Errors;
import io.grpc.Context;

/** Between the steps of a search, ends it if its call has ended, and lets others run. */
final class Pause implements Runnable {
  /** Virtual threads are not preempted, so a long search gives way to other calls this often. */
  private static final long TIME_SLICE_NANOS = 2_000_000;

  private final Context call;
  private long sliceStart = System.nanoTime();

  Pause(Context call) {
    this.call = call;
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // On a virtual thread, yield is how to give way.
  public void run() {
    Errors.throwIfCancelled(call);
    if (System.nanoTime() - sliceStart > TIME_SLICE_NANOS) {
      Thread.yield();
      sliceStart = System.nanoTime();
    }
  }
}
