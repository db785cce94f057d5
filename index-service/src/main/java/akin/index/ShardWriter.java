package akin.index;

import static com.google.common.base.Preconditions.checkState;

import akin.common.Errors;
import akin.common.Wire;
import akin.engine.store.Store;
import akin.engine.store.Upkeep;
import akin.engine.store.View;
import akin.internal.v1.ShardCommand;
import akin.internal.v1.ShardOutcome;
import akin.internal.v1.Verdict;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.grpc.Context;
import io.grpc.Status;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Admits writes to a shard's log, as far as disk and memory allow. */
@Singleton
final class ShardWriter {
  /** Reads a collection, and logs what is to change. */
  interface Edit {
    void run(View view, Log log) throws IOException, InterruptedException;
  }

  /** Takes the commands of an edit. */
  interface Log {
    void commit(ShardCommand.Builder command) throws IOException, InterruptedException;
  }

  /** With this much in the node's buffers, upserts wait for a flush. */
  private static final long MAX_BUFFERED = 4 * Upkeep.FLUSH_BYTES;

  private static final Duration MAX_WAIT = Duration.ofMinutes(2);

  private final Replicas replicas;
  private final DataFolder folder;

  /** Plain writes to a collection's shard share its lock, and an edit has it alone. */
  private final LoadingCache<List<Object>, ReadWriteLock> locks =
      Caffeine.newBuilder().weakValues().build(_ -> new ReentrantReadWriteLock());

  @Inject
  ShardWriter(Replicas replicas, DataFolder folder) {
    this.replicas = replicas;
    this.folder = folder;
  }

  ShardOutcome write(String shardId, ShardCommand command)
      throws IOException, InterruptedException {
    Store store = replicas.store(shardId);
    if (command.hasDefine()) {
      // This node may lack a plug-in that the router has.
      try {
        Wire.schema(command.getDefine());
      } catch (IllegalArgumentException e) {
        throw Errors.of(Status.FAILED_PRECONDITION, "an index node cannot hold %s", e.getMessage());
      }
    } else if (!command.hasDrop()) {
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
    ReadWriteLock lock = lockOf(shardId, command.getCollectionId());
    lock.readLock().lockInterruptibly();
    try {
      return commit(shardId, command);
    } finally {
      lock.readLock().unlock();
    }
  }

  /** Runs an edit while nothing else is written; not at all if the shard has no such items. */
  void exclusively(String shardId, long collection, Edit edit)
      throws IOException, InterruptedException {
    Log log =
        command -> {
          ShardOutcome outcome = commit(shardId, command.setCollectionId(collection).build());
          checkState(outcome.getVerdict() == Verdict.VERDICT_APPLIED, outcome.getProblem());
        };
    ReadWriteLock lock = lockOf(shardId, collection);
    lock.writeLock().lockInterruptibly();
    try (View view = PinnedScope.pin(replicas.store(shardId), collection).orElse(null)) {
      if (view != null) {
        edit.run(view, log);
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  private ReadWriteLock lockOf(String shardId, long collection) {
    return locks.get(List.of(shardId, collection));
  }

  private ShardOutcome commit(String shardId, ShardCommand command)
      throws IOException, InterruptedException {
    return ShardOutcome.parseFrom(replicas.raft().commit(UUID.fromString(shardId), command));
  }

  /** Waits until disk and memory can take an upsert. */
  void awaitRoom() throws InterruptedException {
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
