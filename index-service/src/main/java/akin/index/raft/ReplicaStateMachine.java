package akin.index.raft;

import static java.util.Objects.requireNonNull;

import akin.common.Calls;
import akin.engine.store.LogPosition;
import akin.engine.store.Store;
import com.google.common.util.concurrent.Uninterruptibles;
import io.grpc.Context;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RoleInfoProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftGroupMemberId;
import org.apache.ratis.protocol.RaftPeerId;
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
import org.apache.ratis.util.LifeCycle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Presents a {@link Replica} to Ratis. A snapshot is the replica's latest checkpoint, which it
 * writes in its own time, so taking one never holds up the log.
 */
final class ReplicaStateMachine extends BaseStateMachine {
  private static final Logger LOG = LoggerFactory.getLogger(ReplicaStateMachine.class);

  private record Opened(Path folder, Replica replica, Copies copies, Progression progress) {}

  private final RaftHost.Opener opener;
  private final Peers peers;
  private final Consumer<Throwable> onFailure;

  /** Held while an entry is applied, or the replica replaced. */
  private final Lock changing = new ReentrantLock();

  private final Context.CancellableContext running = Context.ROOT.withCancellation();
  private volatile @Nullable Opened opened;
  private volatile @Nullable SnapshotInfo snapshot;
  private volatile long savedBytes;
  private volatile boolean paused;

  /** The leader whose snapshot Ratis is waiting for, if any. */
  private volatile @Nullable String source;

  ReplicaStateMachine(RaftHost.Opener opener, Peers peers, Consumer<Throwable> onFailure) {
    this.opener = opener;
    this.peers = peers;
    this.onFailure = onFailure;
  }

  Path folder() {
    return requireNonNull(opened).folder();
  }

  Replica replica() {
    return requireNonNull(opened).replica();
  }

  Copies copies() {
    return requireNonNull(opened).copies();
  }

  Progression progress() {
    return requireNonNull(opened).progress();
  }

  long savedBytes() {
    return savedBytes;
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
    String id = group.getUuid().toString();
    Replica replica = opener.open(id, storage.getStorageDir().getStateMachineDir().toPath());
    Path folder = storage.getStorageDir().getRoot().toPath();
    Keepsakes.keep(folder);
    opened =
        new Opened(
            folder, replica, new Copies(id, replica, peers, folder), new Progression(replica));
    reinitialize();
  }

  @Override
  public void reinitialize() throws IOException {
    Store.Checkpoint checkpoint = replica().checkpoint();
    if (checkpoint.position().index() >= 0) {
      setLastAppliedTermIndex(publish(checkpoint).getTermIndex());
    }
    paused = false;
  }

  @Override
  public void pause() {
    source = null;
    paused = true;
  }

  @Override
  public LifeCycle.State getLifeCycleState() {
    return paused ? LifeCycle.State.PAUSED : LifeCycle.State.RUNNING;
  }

  @Override
  public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
    LogEntryProto entry = transaction.getLogEntry();
    ByteBuffer command = entry.getStateMachineLogEntry().getLogData().asReadOnlyByteBuffer();
    byte[] reply = advance(new LogPosition(entry.getTerm(), entry.getIndex()), command);
    return CompletableFuture.completedFuture(
        Message.valueOf(UnsafeByteOperations.unsafeWrap(reply)));
  }

  @Override
  public void notifyTermIndexUpdated(long term, long index) {
    try {
      Keepsakes.keep(folder());
    } catch (IOException e) {
      onFailure.accept(e);
    }
    var _ = advance(new LogPosition(term, index), null);
  }

  private byte[] advance(LogPosition position, @Nullable ByteBuffer command) {
    byte[] reply = {};
    changing.lock();
    try {
      // A replica outlives a restart of Ratis, and a rebuilt one is ahead of it.
      if (position.index() > replica().reached().index()) {
        if (command == null) {
          replica().pass(position);
        } else {
          reply = replica().apply(command, position);
        }
      }
    } catch (RuntimeException e) {
      // Ratis closes the group, but tells only its own log why.
      onFailure.accept(e);
      throw e;
    } finally {
      changing.unlock();
    }
    updateLastAppliedTermIndex(position.term(), position.index());
    progress().signal();
    return reply;
  }

  @Override
  public CompletableFuture<TermIndex> notifyInstallSnapshotFromLeader(
      RoleInfoProto role, TermIndex firstInLog) {
    String leader = role.getFollowerInfo().getLeaderInfo().getId().getId().toStringUtf8();
    source = leader;
    CompletableFuture<TermIndex> installed = new CompletableFuture<>();
    Calls.start(
        Context.ROOT,
        () -> {
          try {
            LogPosition position = replaceFrom(leader, firstInLog.getIndex() - 1);
            installed.complete(TermIndex.valueOf(position.term(), position.index()));
          } catch (IOException | InterruptedException | RuntimeException e) {
            LOG.warn(
                "Could not catch up from node {}, and will try again: {}", leader, e.getMessage());
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
            source = null;
            installed.completeExceptionally(e);
          }
        });
    return installed;
  }

  /**
   * Until a snapshot is installed, Ratis takes no entries from any leader. Its source may have hung
   * or filled its disk, so only a restart lets this member count towards the new leader's majority.
   */
  @Override
  public void notifyLeaderChanged(RaftGroupMemberId member, @Nullable RaftPeerId leader) {
    String awaited = source;
    if (awaited != null && leader != null && !awaited.equals(leader.toString())) {
      onFailure.accept(new IOException("the leader changed during a copy"));
    }
  }

  /** Replaces a damaged replica by a peer's. The log goes on, and is applied afterwards. */
  void rebuildFrom(String node) throws IOException, InterruptedException {
    var _ = replaceFrom(node, 0);
  }

  private LogPosition replaceFrom(String node, long leastIndex)
      throws IOException, InterruptedException {
    changing.lockInterruptibly();
    Context caller = running.attach();
    try {
      copies()
          .fetch(
              node,
              Math.max(leastIndex, replica().reached().index()),
              copy -> progress().replace(copy));
      return replica().reached();
    } finally {
      running.detach(caller);
      changing.unlock();
    }
  }

  /** Ends a copy under way, which would hold up the closing of the group. */
  void abandonCopies() {
    running.cancel(null);
  }

  @Override
  public void close() {
    abandonCopies();
  }

  @Override
  public long takeSnapshot() throws IOException {
    Store.Checkpoint checkpoint = replica().checkpoint();
    long index = checkpoint.position().index();
    return index < 0 || index > getLastAppliedTermIndex().getIndex()
        ? RaftLog.INVALID_LOG_INDEX
        : publish(checkpoint).getIndex();
  }

  /** Ratis reads a snapshot's files only to push them, which {@link Transport} forestalls. */
  private SnapshotInfo publish(Store.Checkpoint checkpoint) {
    Path root =
        checkpoint.files().stream()
            .filter(file -> !file.toString().contains(".segment"))
            .findAny()
            .orElseThrow();
    savedBytes = checkpoint.files().stream().mapToLong(file -> file.toFile().length()).sum();
    SnapshotInfo published =
        new FileListSnapshotInfo(
            List.of(new FileInfo(root, null)),
            TermIndex.valueOf(checkpoint.position().term(), checkpoint.position().index()));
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
