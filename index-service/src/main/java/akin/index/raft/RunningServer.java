package akin.index.raft;

import akin.common.Overload;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.exceptions.ResourceUnavailableException;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.raftlog.RaftLogIOException;
import org.apache.ratis.server.storage.RaftStorage;

/**
 * One run of a Ratis server. It lasts until a write fails, after which Ratis never uses that log.
 */
final class RunningServer implements AutoCloseable {
  /**
   * Ratis never answers a repeat of a write that failed here in an earlier term, and then applied.
   */
  private static final Duration WRITE_TIMEOUT = Duration.ofMinutes(1);

  private final CompletableFuture<RaftClientReply> failure = new CompletableFuture<>();
  private final Map<String, Group> groups = new ConcurrentHashMap<>();
  private final Transport transport;
  private final RaftServer server;

  /** Starts all groups in the folder. Those of one member have then replayed their logs. */
  RunningServer(Path folder, RaftPeerId self, RaftHost.Opener opener, Peers peers)
      throws IOException {
    LogTail.repairAll(folder);
    Keepsakes.restoreAll(folder);
    transport = new Transport(folder, peers);
    server =
        RaftServer.newBuilder()
            .setServerId(self)
            .setProperties(RaftSettings.of(folder))
            .setParameters(transport.asParameters())
            .setStateMachineRegistry(
                _ -> new ReplicaStateMachine(opener, peers, failure::completeExceptionally))
            .setOption(RaftStorage.StartupOption.RECOVER)
            .build();
    try {
      server.start();
      for (RaftGroupId group : server.getGroupIds()) {
        enter(group);
      }
    } catch (IOException | RuntimeException e) {
      server.close();
      throw new IOException(
          "cannot open the log in " + folder + ": " + Throwables.getRootCause(e).getMessage(), e);
    }
  }

  RaftServer get() {
    return server;
  }

  /** By id. They can still be read after a failure. */
  Map<String, Group> groups() {
    return groups;
  }

  boolean hasFailed() {
    return failure.isDone()
        || groups.values().stream().anyMatch(group -> !group.division().getInfo().isAlive());
  }

  /** Makes known a group that Ratis has started. */
  void enter(RaftGroupId id) throws IOException {
    Group group = new Group(server.getDivision(id), transport);
    if (!group.isAlone()) {
      RaftSettings.expectPeers(server.getProperties());
    }
    awaitIfAlone(group);
    groups.put(group.id(), group);
  }

  /** Replaying may take long, so there is no time limit while the group is alive. */
  void awaitIfAlone(Group group) throws IOException {
    while (group.isAlone() && !group.division().getInfo().isLeaderReady()) {
      if (failure.isDone() || !group.division().getInfo().isAlive()) {
        throw new IOException(
            "group " + group.id() + " has stopped",
            failure.isDone() ? failure.exceptionNow() : null);
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
    }
    if (group.isAlone()) {
      group.machine().progress().noteCaughtUp();
    }
  }

  RaftClientReply submit(Group group, RaftClientRequest request) throws IOException {
    try {
      CompletableFuture<RaftClientReply> reply = server.submitClientRequestAsync(request);
      return check(
          (RaftClientReply)
              CompletableFuture.anyOf(reply, failure)
                  .orTimeout(WRITE_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                  .join());
    } catch (IOException | CompletionException e) {
      Throwable cause = Throwables.getRootCause(failure.isDone() ? failure.exceptionNow() : e);
      // A leader that is stepping down has no room for writes either.
      if (cause instanceof ResourceUnavailableException && group.standing().getLeads()) {
        throw Overload.refusal("too many writes are waiting");
      }
      if (Throwables.getCausalChain(e).stream().anyMatch(RaftLogIOException.class::isInstance)) {
        failure.completeExceptionally(cause);
      }
      throw new IOException(cause.getMessage(), e);
    }
  }

  static RaftClientReply check(RaftClientReply reply) throws IOException {
    if (!reply.isSuccess()) {
      throw new IOException(reply.getException());
    }
    return reply;
  }

  @Override
  public void close() throws IOException {
    failure.completeExceptionally(new IOException("the node is stopping"));
    groups.values().forEach(group -> group.machine().abandonCopies());
    server.close();
  }
}
