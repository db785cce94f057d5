package akin.index.raft;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.engine.file.Folders;
import akin.internal.v1.Standing;
import akin.internal.v1.WriteId;
import com.google.protobuf.MessageLite;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.GroupManagementRequest;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.protocol.SnapshotManagementRequest;
import org.apache.ratis.protocol.TransferLeadershipRequest;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.jspecify.annotations.Nullable;

/** A node's Ratis groups. */
public final class RaftHost implements AutoCloseable {
  private static final Duration SNAPSHOT_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration HAND_OVER_TIMEOUT = Duration.ofSeconds(1);

  /** Returns the replica of a group, which keeps its files in a folder. */
  public interface Opener {
    Replica open(String group, Path folder) throws IOException;
  }

  private final Path folder;
  private final RaftPeerId self;
  private final Opener opener;
  private final Peers peers;
  private final ClientId client = ClientId.randomId();
  private final AtomicLong calls = new AtomicLong();

  /** The groups that are taking in a member, which will need the log after its copy. */
  private final Set<String> growing = ConcurrentHashMap.newKeySet();

  private volatile RunningServer server;
  private boolean closed;

  /** Starts all groups in the folder. */
  public RaftHost(Path folder, String nodeId, Opener opener, Peers peers) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.self = RaftPeerId.valueOf(nodeId);
    this.opener = opener;
    this.peers = peers;
    this.server = new RunningServer(folder, self, opener, peers);
  }

  String self() {
    return self.toString();
  }

  RaftServer server() {
    return server.get();
  }

  public Collection<Group> groups() {
    return server.groups().values();
  }

  public Optional<Group> find(String id) {
    return Optional.ofNullable(server.groups().get(id));
  }

  Group group(String id) {
    return find(id)
        .orElseThrow(() -> Errors.of(Status.UNAVAILABLE, "it does not hold group %s", id));
  }

  /** Creates a group, unless it exists. Without founders, it waits for a leader to take it in. */
  public synchronized void ensureGroup(String id, List<String> founders) throws IOException {
    recover();
    if (find(id).isEmpty()) {
      RaftGroup group =
          RaftGroup.valueOf(RaftGroupId.valueOf(UUID.fromString(id)), peers(founders));
      RunningServer.check(
          server()
              .groupManagement(
                  GroupManagementRequest.newAdd(client, self, calls.incrementAndGet(), group)));
      server.enter(group.getGroupId());
    }
  }

  /** Stops a group, and deletes its folder. */
  public synchronized void removeGroup(String id) throws IOException {
    Group group = server.groups().remove(id);
    if (group != null) {
      group.machine().abandonCopies();
      RunningServer.check(
          server()
              .groupManagement(
                  GroupManagementRequest.newRemove(
                      client, self, calls.incrementAndGet(), group.raftId(), false, false)));
      // Ratis deletes file by file, and would try to open what a crash left of them.
      Folders.discard(folder, id);
    }
  }

  /** Stops Ratis if it has failed, so that the groups which it led elect other leaders. */
  public synchronized void stopIfFailed() throws IOException {
    if (server.hasFailed()) {
      server.close();
    }
  }

  /** Restarts Ratis if it has failed. The replicas stay as they are. */
  public synchronized void recover() throws IOException {
    if (server.hasFailed() && !closed) {
      server.close();
      server = new RunningServer(folder, self, opener, peers);
    }
  }

  /** Returns the term in which this node leads a group, or fails with UNAVAILABLE. */
  public long leadingTerm(String id) {
    try {
      if (server.hasFailed() && group(id).isAlone()) {
        recover();
      }
      // After a long pause a lone leader steps down, and is then elected again.
      server.awaitIfAlone(group(id));
    } catch (IOException e) {
      throw unlogged(e);
    }
    Standing standing = group(id).standing();
    if (!standing.getLeads()) {
      throw Errors.of(
          Status.UNAVAILABLE,
          "it does not lead group %s, which needs a majority of its replicas to take writes",
          id);
    }
    return standing.getTerm();
  }

  /**
   * Logs a command on a majority, applies it, and returns the replica's reply. Ratis knows a repeat
   * by its id, if this replica was applying entries when the first attempt was made.
   */
  public ByteBuffer commit(String id, MessageLite command, WriteId write) {
    if (command.getSerializedSize() > RaftSettings.MAX_COMMAND_BYTES) {
      throw invalid("a log entry has a limit of %d bytes", RaftSettings.MAX_COMMAND_BYTES);
    }
    var _ = leadingTerm(id);
    if (!group(id).machine().progress().remembers(write.getAgeMillis())) {
      throw Errors.of(
          Status.ABORTED,
          "the shard's leader has restarted, and cannot tell whether the write was stored; it is safe to repeat");
    }
    boolean own = write.getClient().isEmpty();
    RaftClientRequest request =
        RaftClientRequest.newBuilder()
            .setClientId(own ? client : ClientId.valueOf(UUID.fromString(write.getClient())))
            .setCallId(own ? calls.incrementAndGet() : write.getNumber())
            .setServerId(self)
            .setGroupId(group(id).raftId())
            .setType(RaftClientRequest.writeRequestType())
            .setMessage(Message.valueOf(UnsafeByteOperations.unsafeWrap(command.toByteArray())))
            .build();
    try {
      return server.submit(group(id), request).getMessage().getContent().asReadOnlyByteBuffer();
    } catch (IOException e) {
      throw unlogged(e);
    }
  }

  private static StatusRuntimeException unlogged(IOException e) {
    return Errors.of(
        Status.UNAVAILABLE, "the write could not be logged (%s); try again", e.getMessage());
  }

  /** Changes a group's members, unless they have changed meanwhile. A new one catches up first. */
  void reconfigure(Group group, List<String> from, List<String> to) throws IOException {
    SetConfigurationRequest.Arguments change =
        SetConfigurationRequest.Arguments.newBuilder()
            .setMode(SetConfigurationRequest.Mode.COMPARE_AND_SET)
            .setServersInCurrentConf(peers(from))
            .setServersInNewConf(peers(to))
            .build();
    growing.add(group.id());
    try {
      RunningServer.check(
          server()
              .setConfiguration(
                  new SetConfigurationRequest(
                      client, self, group.raftId(), calls.incrementAndGet(), change)));
    } finally {
      growing.remove(group.id());
    }
  }

  /** Tells whether a member has taken the lead. Without one, this node only steps down. */
  boolean handOver(Group group, @Nullable String node) {
    try {
      return server()
          .transferLeadership(
              new TransferLeadershipRequest(
                  client,
                  self,
                  group.raftId(),
                  calls.incrementAndGet(),
                  node == null ? null : RaftPeerId.valueOf(node),
                  HAND_OVER_TIMEOUT.toMillis()))
          .isSuccess();
    } catch (IOException e) {
      return false;
    }
  }

  private static List<RaftPeer> peers(List<String> nodes) {
    return nodes.stream().map(node -> RaftPeer.newBuilder().setId(node).build()).toList();
  }

  /** Lets Ratis purge a group's log, up to its checkpoint and to what all members have. */
  public void snapshot(String id) {
    if (!growing.contains(id)) {
      SnapshotManagementRequest request =
          SnapshotManagementRequest.newCreate(
              client,
              self,
              RaftGroupId.valueOf(UUID.fromString(id)),
              calls.incrementAndGet(),
              SNAPSHOT_TIMEOUT.toMillis());
      // If this fails, the log is purged after the next checkpoint instead.
      var _ = server().snapshotManagementAsync(request);
    }
  }

  /** Purges a group's log up to its snapshot, whatever other members still lack. */
  void purge(Group group) {
    SnapshotInfo snapshot = group.machine().getLatestSnapshot();
    if (snapshot != null && !group.copies().isSending()) {
      var _ = group.division().getRaftLog().purge(snapshot.getIndex());
    }
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    server.close();
  }
}
