package akin.index.raft;

import static java.util.Objects.requireNonNull;

import akin.internal.v1.DeliverRequest;
import akin.internal.v1.PeerServiceGrpc;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import io.grpc.Context;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotReplyProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotResult;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteReplyProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionReplyProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.rpc.RpcFactory;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerRpc;
import org.apache.ratis.server.ServerFactory;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.util.ProtoUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries Ratis's calls over Akin's own gRPC port. So they need no port or TLS settings of their
 * own, pass through a mesh like any other, and find a node by its id.
 */
final class Transport implements RaftServerRpc, ServerFactory {
  private static final Logger LOG = LoggerFactory.getLogger(Transport.class);
  private static final Duration TIMEOUT = Duration.ofSeconds(3);
  private static final Duration INSTALL_POLL = Duration.ofMillis(100);

  /** Ratis makes this from its name. */
  public static final class Type implements RpcType {
    @Override
    public String name() {
      return Type.class.getName();
    }

    @Override
    public RpcFactory newFactory(Parameters parameters) {
      return parameters.getNonNull(Transport.class.getName(), Transport.class);
    }
  }

  private record Link(RaftGroupId group, RaftPeerId follower) {}

  private final Path folder;
  private final Peers peers;
  private final Set<List<String>> broken = ConcurrentHashMap.newKeySet();
  private final Map<Link, LogAppender> appenders = new ConcurrentHashMap<>();

  Transport(Path folder, Peers peers) {
    this.folder = folder;
    this.peers = peers;
  }

  Parameters asParameters() {
    Parameters parameters = new Parameters();
    parameters.put(Transport.class.getName(), this, Transport.class);
    return parameters;
  }

  @Override
  public LogAppender newLogAppender(
      RaftServer.Division server, LeaderState state, FollowerInfo follower) {
    LogAppender appender = ServerFactory.super.newLogAppender(server, state, follower);
    appenders.put(new Link(server.getMemberId().getGroupId(), follower.getId()), appender);
    return appender;
  }

  /** Tells a group's followers what is committed now, rather than at the next heartbeat. */
  void nudge(RaftGroupId group) {
    appenders.forEach(
        (link, appender) -> {
          if (link.group().equals(group)) {
            appender.triggerHeartbeat();
          }
        });
  }

  @Override
  public RequestVoteReplyProto requestVote(RequestVoteRequestProto request) throws IOException {
    return RequestVoteReplyProto.parseFrom(
        deliver(request.getServerRequest(), DeliverRequest.newBuilder().setVote(pack(request))));
  }

  @Override
  public AppendEntriesReplyProto appendEntries(AppendEntriesRequestProto request)
      throws IOException {
    return AppendEntriesReplyProto.parseFrom(
        deliver(request.getServerRequest(), DeliverRequest.newBuilder().setAppend(pack(request))));
  }

  @Override
  public StartLeaderElectionReplyProto startLeaderElection(StartLeaderElectionRequestProto request)
      throws IOException {
    return StartLeaderElectionReplyProto.parseFrom(
        deliver(request.getServerRequest(), DeliverRequest.newBuilder().setElect(pack(request))));
  }

  /**
   * Ratis's appender can only push files. In place of those, this tells the follower to fetch a
   * checkpoint with all that is committed, and waits until it has.
   */
  @Override
  public InstallSnapshotReplyProto installSnapshot(InstallSnapshotRequestProto chunk)
      throws IOException {
    RaftRpcRequestProto header = chunk.getServerRequest();
    LogAppender appender =
        requireNonNull(
            appenders.get(
                new Link(
                    ProtoUtils.toRaftGroupId(header.getRaftGroupId()),
                    RaftPeerId.valueOf(header.getReplyId()))));
    InstallSnapshotRequestProto notice =
        appender.newInstallSnapshotNotificationRequest(
            TermIndex.valueOf(
                chunk.getLeaderTerm(), appender.getRaftLog().getLastCommittedIndex() + 1));
    while (appender.isRunning()) {
      InstallSnapshotReplyProto reply =
          InstallSnapshotReplyProto.parseFrom(
              deliver(header, DeliverRequest.newBuilder().setInstall(pack(notice))));
      appender.getFollower().updateLastRpcResponseTime();
      InstallSnapshotResult result = reply.getResult();
      if (result == InstallSnapshotResult.SNAPSHOT_INSTALLED
          || result == InstallSnapshotResult.ALREADY_INSTALLED) {
        appender.getFollower().setSnapshotIndex(reply.getSnapshotIndex());
        // Without a server's reply, the appender sends no more chunks, and keeps that index.
        return InstallSnapshotReplyProto.newBuilder()
            .setResult(InstallSnapshotResult.SUCCESS)
            .build();
      }
      if (result == InstallSnapshotResult.NOT_LEADER) {
        return reply;
      }
      Uninterruptibles.sleepUninterruptibly(INSTALL_POLL);
    }
    throw new InterruptedIOException("this node no longer leads");
  }

  static ByteString pack(org.apache.ratis.thirdparty.com.google.protobuf.MessageLite message) {
    return com.google.protobuf.UnsafeByteOperations.unsafeWrap(message.toByteArray());
  }

  private ByteBuffer deliver(RaftRpcRequestProto header, DeliverRequest.Builder call)
      throws IOException {
    String node = header.getReplyId().toStringUtf8();
    Context caller = Context.ROOT.attach();
    String group = ProtoUtils.toRaftGroupId(header.getRaftGroupId()).getUuid().toString();
    List<String> link = List.of(node, group);
    try {
      if (call.hasVote()) {
        Keepsakes.keep(folder.resolve(group));
      }
      ByteBuffer reply =
          PeerServiceGrpc.newBlockingV2Stub(peers.channel(node))
              .withDeadlineAfter(TIMEOUT)
              .deliver(call.setNodeId(node).setGroupId(group).build())
              .getReply()
              .asReadOnlyByteBuffer();
      broken.remove(link);
      return reply;
    } catch (StatusException | StatusRuntimeException e) {
      // Ratis interrupts the votes that it no longer needs.
      if (!Thread.currentThread().isInterrupted() && broken.add(link)) {
        LOG.warn("Node {} takes no calls for group {}: {}", node, group, e.getMessage());
      }
      // Ratis retries at once after some failures.
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
      throw new IOException(e.getMessage(), e);
    } finally {
      Context.ROOT.detach(caller);
    }
  }

  @Override
  public RpcType getRpcType() {
    return new Type();
  }

  @Override
  public RaftServerRpc newRaftServerRpc(RaftServer server) {
    return this;
  }

  // The port and the channels are not Ratis's to manage.

  @Override
  public InetSocketAddress getInetSocketAddress() {
    return InetSocketAddress.createUnresolved("akin", 0);
  }

  @Override
  public void start() {}

  @Override
  public void addRaftPeers(Collection<RaftPeer> added) {}

  @Override
  public void handleException(RaftPeerId peer, Exception e, boolean reconnect) {}

  @Override
  public void close() {}
}
