package akin.index;

import akin.common.Errors;
import io.grpc.Context;

/** Between the steps of a search, ends it if its call has ended, and lets others run. */
final class Pause implements Runnable {
  /** Virtual threads are not preempted, so a long search gives way to other calls this often. */
  private static final long TIME_SLICE_NANOS = 2_000_000;

  private final Context call;
  private final Runnable onSliceEnd;
  private long sliceStart = System.nanoTime();

  Pause(Context call) {
    this(call, Pause::giveWay);
  }

  /** Takes what to do at the end of each time slice. */
  Pause(Context call, Runnable onSliceEnd) {
    this.call = call;
    this.onSliceEnd = onSliceEnd;
  }

  @SuppressWarnings("ThreadPriorityCheck") // On a virtual thread, yield is how to give way.
  static void giveWay() {
    Thread.yield();
  }

  @Override
  public void run() {
    Errors.throwIfCancelled(call);
    if (System.nanoTime() - sliceStart > TIME_SLICE_NANOS) {
      onSliceEnd.run();
      sliceStart = System.nanoTime();
    }
  }
}
