package akin.index;

import akin.common.Errors;
import akin.common.Overload;
import akin.engine.store.Upkeep;
import akin.index.raft.Capacity;
import io.grpc.Context;
import io.grpc.Status;
import java.time.Duration;

/** Keeps writes within a node's disk and memory. */
final class Room implements Capacity {
  /** Upserts and merges leave this much of the disk free, for deletes and for flushing buffers. */
  static final long DISK_RESERVE = 64 << 20;

  /** With this much in the node's buffers, upserts wait for a flush. */
  private static final long MAX_BUFFERED =
      Math.min(4 * Upkeep.FLUSH_BYTES, Runtime.getRuntime().maxMemory() / 6);

  private static final Duration MAX_WAIT = Duration.ofMinutes(2);

  private final DataFolder folder;
  private final Upkeep upkeep;

  Room(DataFolder folder, Upkeep upkeep) {
    this.folder = folder;
    this.upkeep = upkeep;
  }

  /** Waits until disk and memory can take an upsert. */
  void await() throws InterruptedException {
    long start = System.nanoTime();
    requireDisk();
    while (upkeep.bufferedBytes() > MAX_BUFFERED) {
      if (System.nanoTime() - start > MAX_WAIT.toNanos()) {
        throw Overload.refusal("indexing has fallen behind the writes");
      }
      Errors.throwIfCancelled(Context.current());
      Thread.sleep(10);
      requireDisk();
    }
  }

  private long needed() {
    return DISK_RESERVE + 2 * upkeep.bufferedBytes();
  }

  private void requireDisk() {
    if (!isRoomy()) {
      throw Errors.of(
          Status.RESOURCE_EXHAUSTED,
          "an index node's disk is full: %d MiB are free, and writes need %d MiB; free some space and try again",
          folder.freeBytes() >> 20,
          needed() >> 20);
    }
  }

  @Override
  public boolean isRoomy() {
    return folder.freeBytes() >= needed();
  }

  /** A follower goes further than a leader would, so that it can still take deletes. */
  @Override
  public boolean canFollow() {
    return folder.freeBytes() >= DISK_RESERVE / 2 && upkeep.bufferedBytes() <= 2 * MAX_BUFFERED;
  }
}
