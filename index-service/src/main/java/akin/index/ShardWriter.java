package akin.index;

import akin.common.Errors;
import akin.engine.store.Store;
import akin.engine.store.Upkeep;
import akin.engine.store.View;
import akin.internal.v1.ShardCommand;
import akin.internal.v1.ShardOutcome;
import akin.internal.v1.Verdict;
import io.grpc.Context;
import io.grpc.Status;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** Admits writes to a shard's log, as far as disk and memory allow. */
final class ShardWriter {
  /** With this much in the node's buffers, upserts wait for a flush. */
  private static final long MAX_BUFFERED = 4 * Upkeep.FLUSH_BYTES;

  private static final Duration MAX_WAIT = Duration.ofMinutes(2);

  private final Replicas replicas;
  private final DataFolder folder;

  @Inject
  ShardWriter(Replicas replicas, DataFolder folder) {
    this.replicas = replicas;
    this.folder = folder;
  }

  ShardOutcome write(String shardId, ShardCommand command)
      throws IOException, InterruptedException {
    Store store = replicas.store(shardId);
    if (!command.hasDrop() && !command.hasDefine()) {
      // What cannot be applied is kept out of the log, where a repair would bring it to life.
      Optional<View> view = PinnedScope.pin(store, command.getCollectionId());
      view.ifPresent(View::close);
      if (view.isEmpty()) {
        return ShardOutcome.newBuilder().setVerdict(Verdict.VERDICT_UNDEFINED).build();
      }
    }
    if (command.hasUpsert()) {
      awaitRoom();
    }
    return ShardOutcome.parseFrom(replicas.raft().commit(UUID.fromString(shardId), command));
  }

  private void awaitRoom() throws InterruptedException {
    long start = System.nanoTime();
    requireDisk();
    while (replicas.bufferedBytes() > MAX_BUFFERED) {
      if (System.nanoTime() - start > MAX_WAIT.toNanos()) {
        throw Errors.of(
            Status.RESOURCE_EXHAUSTED, "indexing has fallen behind the writes; try again later");
      }
      Errors.throwIfCancelled(Context.current());
      Thread.sleep(10);
      requireDisk();
    }
  }

  private void requireDisk() {
    long needed = Replicas.DISK_RESERVE + 2 * replicas.bufferedBytes();
    long free = folder.freeBytes();
    if (free < needed) {
      throw Errors.of(
          Status.RESOURCE_EXHAUSTED,
          "an index node's disk is full: %d MiB are free, and writes need %d MiB; free some space and try again",
          free >> 20,
          needed >> 20);
    }
  }
}
