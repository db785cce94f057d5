package akin.index.raft;

import akin.common.Errors;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.grpc.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.exceptions.ResourceUnavailableException;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.storage.RaftStorage;

/**
 * One run of a Ratis server. It lasts until a write fails, after which Ratis never uses that log.
 */
final class RunningServer implements AutoCloseable {
  private final CompletableFuture<RaftClientReply> failure = new CompletableFuture<>();
  private final RaftServer server;

  /** Starts all groups in the folder, and returns once they have replayed their logs. */
  RunningServer(Path folder, RaftPeerId self, RaftHost.Opener opener) throws IOException {
    LogTail.repairAll(folder);
    server =
        RaftServer.newBuilder()
            .setServerId(self)
            .setProperties(RaftSettings.of(folder))
            .setStateMachineRegistry(
                _ -> new ReplicaStateMachine(opener, failure::completeExceptionally))
            .setOption(RaftStorage.StartupOption.RECOVER)
            .build();
    try {
      server.start();
      for (RaftGroupId group : server.getGroupIds()) {
        awaitReady(group);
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

  boolean hasFailed() {
    return failure.isDone();
  }

  /** Replaying may take long, so there is no time limit while the group is alive. */
  void awaitReady(RaftGroupId group) throws IOException {
    RaftServer.Division division = server.getDivision(group);
    while (!division.getInfo().isLeaderReady()) {
      if (hasFailed() || !division.getInfo().isAlive()) {
        throw new IOException(
            "group " + group.getUuid() + " has stopped",
            hasFailed() ? failure.exceptionNow() : null);
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
    }
  }

  RaftClientReply submit(RaftClientRequest request) throws IOException {
    try {
      // After a long pause a leader steps down, and is then elected again.
      awaitReady(request.getRaftGroupId());
      return check(
          (RaftClientReply)
              CompletableFuture.anyOf(server.submitClientRequestAsync(request), failure).join());
    } catch (IOException | CompletionException e) {
      Throwable cause = Throwables.getRootCause(e);
      if (cause instanceof ResourceUnavailableException) {
        throw Errors.of(Status.RESOURCE_EXHAUSTED, "too many writes are waiting; try again");
      }
      failure.completeExceptionally(cause);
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
    server.close();
  }
}
