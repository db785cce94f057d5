package akin.index.raft;

import akin.common.Errors;
import akin.internal.v1.WriteId;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ClientInterceptors;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.apache.ratis.protocol.RaftPeerId;

/** Passes a write on to its group's leader, for a router that cannot reach that itself. */
public final class Relay {
  /** Routers cut their calls to a leader that hangs, but cannot cut this one. */
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  private static final ClientInterceptor WITH_TIMEOUT =
      new ClientInterceptor() {
        @Override
        public <Q, R> ClientCall<Q, R> interceptCall(
            MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
          return next.newCall(method, options.withDeadlineAfter(TIMEOUT));
        }
      };

  /** The same call, on another node. */
  public interface Remote<R> {
    R call(Channel leader, WriteId id) throws StatusException;
  }

  private final RaftHost raft;
  private final Peers peers;

  public Relay(RaftHost raft, Peers peers) {
    this.raft = raft;
    this.peers = peers;
  }

  /** Makes the call here, unless this is a follower that has just heard from its leader. */
  public <R> R toLeader(String groupId, WriteId id, Remote<R> remote, Callable<R> local)
      throws Exception {
    Group group = raft.group(groupId);
    RaftPeerId leader = group.division().getInfo().getLeaderId();
    if (id.getForwarded()
        || leader == null
        || leader.toString().equals(raft.self())
        || !group.isCurrent()) {
      return local.call();
    }
    try {
      return remote.call(
          ClientInterceptors.intercept(peers.channel(leader.toString()), WITH_TIMEOUT),
          id.toBuilder().setForwarded(true).build());
    } catch (IOException e) {
      throw unreachable(e);
    } catch (StatusException e) {
      Status.Code code = e.getStatus().getCode();
      throw code == Status.Code.DEADLINE_EXCEEDED
              || code == Status.Code.CANCELLED
              || e.getCause() != null
          ? unreachable(e)
          : e.getStatus().asRuntimeException(e.getTrailers());
    }
  }

  private static StatusRuntimeException unreachable(Exception cause) {
    return Errors.of(Status.UNAVAILABLE, "it cannot reach its leader: %s", cause.getMessage());
  }
}
