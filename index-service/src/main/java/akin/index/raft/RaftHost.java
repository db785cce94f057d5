package akin.index.raft;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import com.google.common.collect.Iterables;
import com.google.protobuf.MessageLite;
import io.grpc.Status;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.GroupManagementRequest;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.SnapshotManagementRequest;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;

/**
 * A node's Ratis groups. Each has this node as its only member, so once a replica has replayed its
 * log it holds every acknowledged write, and reads need no barrier.
 */
public final class RaftHost implements AutoCloseable {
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
  private volatile RunningServer server;
  private boolean closed;

  /** Starts all groups in the folder, and returns once they have replayed their logs. */
  public RaftHost(Path folder, String nodeId, Opener opener) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.self = RaftPeerId.valueOf(nodeId);
    this.opener = opener;
    this.server = new RunningServer(folder, self, opener);
  }

  /** Creates a group, unless it exists, and returns once it takes writes. */
  public synchronized void ensureGroup(UUID id) throws IOException {
    RaftGroupId group = RaftGroupId.valueOf(id);
    RunningServer running = working();
    if (!Iterables.contains(running.get().getGroupIds(), group)) {
      RaftGroup members = RaftGroup.valueOf(group, RaftPeer.newBuilder().setId(self).build());
      RunningServer.check(
          running
              .get()
              .groupManagement(
                  GroupManagementRequest.newAdd(client, self, calls.incrementAndGet(), members)));
    }
    running.awaitReady(group);
  }

  /** Logs a command durably, applies it, and returns the replica's reply. */
  public ByteBuffer commit(UUID group, MessageLite command) {
    if (command.getSerializedSize() > RaftSettings.MAX_COMMAND_BYTES) {
      throw invalid("a log entry has a limit of %d bytes", RaftSettings.MAX_COMMAND_BYTES);
    }
    RaftClientRequest request =
        RaftClientRequest.newBuilder()
            .setClientId(client)
            .setServerId(self)
            .setGroupId(RaftGroupId.valueOf(group))
            .setCallId(calls.incrementAndGet())
            .setType(RaftClientRequest.writeRequestType())
            .setMessage(Message.valueOf(UnsafeByteOperations.unsafeWrap(command.toByteArray())))
            .build();
    try {
      return working().submit(request).getMessage().getContent().asReadOnlyByteBuffer();
    } catch (IOException e) {
      throw Errors.of(
          Status.UNAVAILABLE, "the write could not be logged (%s); try again", e.getMessage());
    }
  }

  /** Returns the server, after restarting it if it has failed. The replicas stay as they are. */
  private synchronized RunningServer working() throws IOException {
    if (server.hasFailed() && !closed) {
      server.close();
      server = new RunningServer(folder, self, opener);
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
    var _ = server.get().snapshotManagementAsync(request);
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    server.close();
  }
}
