package akin.index.raft;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.MessageLite;
import io.grpc.Status;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.GroupManagementRequest;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.SnapshotManagementRequest;
import org.apache.ratis.protocol.exceptions.ResourceUnavailableException;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's Ratis server. Each group has this node as its only member, so once a replica has
 * replayed its log it holds every acknowledged write, and reads need no barrier.
 */
public final class RaftHost implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RaftHost.class);
  private static final Duration SNAPSHOT_TIMEOUT = Duration.ofSeconds(30);

  /** Returns the replica of a group, which keeps its files in a folder. */
  public interface Opener {
    Replica open(UUID group, Path folder) throws IOException;
  }

  private final Path folder;
  private final RaftPeerId self;
  private final Opener opener;
  private final ClientId client = ClientId.randomId();
  private final AtomicLong calls = new AtomicLong();
  private volatile RaftServer server;

  /** A server on which a write has failed. Ratis never uses a log again after an I/O error. */
  private volatile @Nullable RaftServer failed;

  /** Starts all groups in the folder, and returns once they have replayed their logs. */
  public RaftHost(Path folder, String nodeId, Opener opener) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.self = RaftPeerId.valueOf(nodeId);
    this.opener = opener;
    this.server = start();
  }

  private RaftServer start() throws IOException {
    LogTail.repairAll(folder);
    RaftServer started =
        RaftServer.newBuilder()
            .setServerId(self)
            .setProperties(RaftSettings.of(folder))
            .setStateMachineRegistry(_ -> new ReplicaStateMachine(opener))
            .setOption(RaftStorage.StartupOption.RECOVER)
            .build();
    try {
      started.start();
      for (RaftGroupId group : started.getGroupIds()) {
        awaitReady(started, group);
      }
      return started;
    } catch (IOException | RuntimeException e) {
      started.close();
      throw new IOException(Throwables.getRootCause(e).getMessage(), e);
    }
  }

  /** Replaying may take long, so there is no time limit while the group is alive. */
  private static void awaitReady(RaftServer server, RaftGroupId group) throws IOException {
    RaftServer.Division division = server.getDivision(group);
    while (!division.getInfo().isLeaderReady()) {
      if (!division.getInfo().isAlive()) {
        throw new IOException("group " + group.getUuid() + " stopped while replaying its log");
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
    }
  }

  /** Creates a group, unless it exists, and returns once it takes writes. */
  public synchronized void ensureGroup(UUID id) throws IOException {
    RaftGroupId group = RaftGroupId.valueOf(id);
    if (!Iterables.contains(server.getGroupIds(), group)) {
      RaftGroup members = RaftGroup.valueOf(group, RaftPeer.newBuilder().setId(self).build());
      check(
          server.groupManagement(
              GroupManagementRequest.newAdd(client, self, calls.incrementAndGet(), members)));
    }
    awaitReady(server, group);
  }

  /** Logs a command durably, applies it, and returns the replica's reply. */
  public ByteBuffer commit(UUID group, MessageLite command) {
    if (command.getSerializedSize() > RaftSettings.MAX_COMMAND_BYTES) {
      throw invalid("a log entry has a limit of %d bytes", RaftSettings.MAX_COMMAND_BYTES);
    }
    RaftServer used = server;
    try {
      used = working();
      RaftClientRequest request =
          RaftClientRequest.newBuilder()
              .setClientId(client)
              .setServerId(self)
              .setGroupId(RaftGroupId.valueOf(group))
              .setCallId(calls.incrementAndGet())
              .setType(RaftClientRequest.writeRequestType())
              .setMessage(Message.valueOf(UnsafeByteOperations.unsafeWrap(command.toByteArray())))
              .build();
      return check(used.submitClientRequestAsync(request).join())
          .getMessage()
          .getContent()
          .asReadOnlyByteBuffer();
    } catch (IOException | CompletionException e) {
      Throwable cause = Throwables.getRootCause(e);
      if (cause instanceof ResourceUnavailableException) {
        throw Errors.of(Status.RESOURCE_EXHAUSTED, "too many writes are waiting; try again");
      }
      failed = used;
      LOG.error("A write to group {} failed", group, e);
      throw Errors.of(
          Status.UNAVAILABLE, "the write could not be logged (%s); try again", cause.getMessage());
    }
  }

  /** Returns the server, after restarting it if it has failed. The replicas stay as they are. */
  private RaftServer working() throws IOException {
    if (server.equals(failed)) {
      synchronized (this) {
        if (server.equals(failed)) {
          server.close();
          server = start();
        }
      }
    }
    return server;
  }

  /** Lets Ratis purge a group's log up to its replica's checkpoint, in the background. */
  public void snapshot(UUID group) {
    SnapshotManagementRequest request =
        SnapshotManagementRequest.newCreate(
            client,
            self,
            RaftGroupId.valueOf(group),
            calls.incrementAndGet(),
            SNAPSHOT_TIMEOUT.toMillis());
    // If this fails, the log is purged after the next checkpoint instead.
    var _ = server.snapshotManagementAsync(request);
  }

  private static RaftClientReply check(RaftClientReply reply) throws IOException {
    if (!reply.isSuccess()) {
      throw new IOException(reply.getException());
    }
    return reply;
  }

  @Override
  public synchronized void close() throws IOException {
    server.close();
  }
}
