package akin.index.raft;

import static java.util.Objects.requireNonNull;

import akin.engine.store.LogPosition;
import akin.engine.store.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.server.storage.FileInfo;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.SnapshotRetentionPolicy;
import org.apache.ratis.statemachine.StateMachineStorage;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.statemachine.impl.FileListSnapshotInfo;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.jspecify.annotations.Nullable;

/**
 * Presents a {@link Replica} to Ratis. A snapshot is the replica's latest checkpoint, which it
 * writes in its own time, so taking one never holds up the log.
 */
final class ReplicaStateMachine extends BaseStateMachine {
  private final RaftHost.Opener opener;
  private final Consumer<Throwable> onFailure;
  private volatile @Nullable Replica replica;
  private volatile @Nullable SnapshotInfo snapshot;

  ReplicaStateMachine(RaftHost.Opener opener, Consumer<Throwable> onFailure) {
    this.opener = opener;
    this.onFailure = onFailure;
  }

  /** Ratis reports this here alone; the write that met it would wait for ever. */
  @Override
  public void notifyLogFailed(Throwable cause, LogEntryProto entry) {
    onFailure.accept(cause);
  }

  @Override
  public void initialize(RaftServer server, RaftGroupId group, RaftStorage storage)
      throws IOException {
    super.initialize(server, group, storage);
    Replica opened =
        opener.open(group.getUuid(), storage.getStorageDir().getStateMachineDir().toPath());
    replica = opened;
    Store.Checkpoint checkpoint = opened.checkpoint();
    if (checkpoint.position().index() >= 0) {
      setLastAppliedTermIndex(publish(checkpoint).getTermIndex());
    }
  }

  @Override
  public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
    LogEntryProto entry = transaction.getLogEntry();
    Replica state = requireNonNull(replica);
    Message reply = Message.EMPTY;
    // A replica outlives a restart of Ratis, and must not go back in time while it serves reads.
    if (entry.getIndex() > state.reached().index()) {
      ByteBuffer command = entry.getStateMachineLogEntry().getLogData().asReadOnlyByteBuffer();
      try {
        reply =
            Message.valueOf(
                UnsafeByteOperations.unsafeWrap(
                    state.apply(command, new LogPosition(entry.getTerm(), entry.getIndex()))));
      } catch (RuntimeException e) {
        // Ratis closes the group, but tells only its own log why.
        onFailure.accept(e);
        throw e;
      }
    }
    updateLastAppliedTermIndex(entry.getTerm(), entry.getIndex());
    return CompletableFuture.completedFuture(reply);
  }

  @Override
  public long takeSnapshot() throws IOException {
    Store.Checkpoint checkpoint = requireNonNull(replica).checkpoint();
    long index = checkpoint.position().index();
    return index < 0 || index > getLastAppliedTermIndex().getIndex()
        ? RaftLog.INVALID_LOG_INDEX
        : publish(checkpoint).getIndex();
  }

  private SnapshotInfo publish(Store.Checkpoint checkpoint) {
    List<FileInfo> files =
        checkpoint.files().stream().map(file -> new FileInfo(file, null)).toList();
    SnapshotInfo published =
        new FileListSnapshotInfo(
            files, TermIndex.valueOf(checkpoint.position().term(), checkpoint.position().index()));
    snapshot = published;
    return published;
  }

  @Override
  public StateMachineStorage getStateMachineStorage() {
    return new StateMachineStorage() {
      @Override
      public @Nullable SnapshotInfo getLatestSnapshot() {
        return snapshot;
      }

      // The replica makes and removes its own files.

      @Override
      public void init(RaftStorage storage) {}

      @Override
      public void format() {}

      @Override
      public void cleanupOldSnapshots(SnapshotRetentionPolicy policy) {}
    };
  }
}
