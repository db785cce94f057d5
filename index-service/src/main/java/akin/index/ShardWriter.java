package akin.index;

import akin.common.Errors;
import akin.common.Wire;
import akin.engine.store.Store;
import akin.engine.store.View;
import akin.internal.v1.ShardCommand;
import akin.internal.v1.ShardOutcome;
import akin.internal.v1.Verdict;
import akin.internal.v1.WriteId;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.grpc.Status;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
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
    void commit(ShardCommand.Builder command, WriteId id) throws IOException, InterruptedException;
  }

  private final Replicas replicas;

  /** Plain writes to a collection's shard share its lock, and an edit has it alone. */
  private final LoadingCache<List<Object>, ReadWriteLock> locks =
      Caffeine.newBuilder().weakValues().build(_ -> new ReentrantReadWriteLock());

  @Inject
  ShardWriter(Replicas replicas) {
    this.replicas = replicas;
  }

  ShardOutcome write(String shardId, ShardCommand command, WriteId id)
      throws IOException, InterruptedException {
    var _ = replicas.raft().leadingTerm(shardId);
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
      replicas.room().await();
    }
    ReadWriteLock lock = lockOf(shardId, command.getCollectionId());
    lock.readLock().lockInterruptibly();
    try {
      return commit(shardId, command, id);
    } finally {
      lock.readLock().unlock();
    }
  }

  /**
   * Runs an edit while nothing else is written; not at all if the shard has no such items. Should
   * another node lead in between, its commands are of the wrong term, and do nothing.
   */
  void exclusively(String shardId, long collection, Edit edit)
      throws IOException, InterruptedException {
    ReadWriteLock lock = lockOf(shardId, collection);
    lock.writeLock().lockInterruptibly();
    try {
      long term = replicas.raft().leadingTerm(shardId);
      replicas.barrier().await(List.of(shardId), false);
      try (View view = PinnedScope.pin(replicas.store(shardId), collection).orElse(null)) {
        if (view != null) {
          edit.run(
              view,
              (command, id) ->
                  require(
                      commit(
                          shardId, command.setCollectionId(collection).setTerm(term).build(), id)));
        }
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  private static void require(ShardOutcome outcome) {
    if (outcome.getVerdict() != Verdict.VERDICT_APPLIED) {
      throw Errors.of(
          Status.ABORTED, "the shard changed its leader or its state during the edit; try again");
    }
  }

  private ReadWriteLock lockOf(String shardId, long collection) {
    return locks.get(List.of(shardId, collection));
  }

  private ShardOutcome commit(String shardId, ShardCommand command, WriteId id)
      throws IOException, InterruptedException {
    return ShardOutcome.parseFrom(replicas.raft().commit(shardId, command, id));
  }
}
