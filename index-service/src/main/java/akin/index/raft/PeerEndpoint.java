package akin.index.raft;

import static akin.common.Errors.invalid;

import akin.common.Calls;
import akin.common.Errors;
import akin.internal.v1.CopyRequest;
import akin.internal.v1.CopyResponse;
import akin.internal.v1.DeliverRequest;
import akin.internal.v1.DeliverResponse;
import akin.internal.v1.PeerServiceGrpc;
import akin.internal.v1.PollRequest;
import akin.internal.v1.PollResponse;
import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.util.concurrent.CompletionException;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.server.RaftServer;

/** Serves {@code akin.internal.v1.PeerService}. */
public final class PeerEndpoint extends PeerServiceGrpc.PeerServiceImplBase {
  private final RaftHost raft;
  private final Capacity capacity;

  public PeerEndpoint(RaftHost raft, Capacity capacity) {
    this.raft = raft;
    this.capacity = capacity;
  }

  @Override
  public void deliver(DeliverRequest request, StreamObserver<DeliverResponse> call) {
    Calls.unary(
        call,
        () -> {
          checkIsForMe(request.getNodeId());
          try {
            ByteString reply = deliver(raft.server(), request);
            Keepsakes.keep(raft.group(request.getGroupId()).machine().folder());
            return DeliverResponse.newBuilder().setReply(reply).build();
          } catch (IOException | IllegalStateException | CompletionException e) {
            throw Errors.of(Status.UNAVAILABLE, "%s", e.getMessage());
          }
        });
  }

  private ByteString deliver(RaftServer server, DeliverRequest request) throws IOException {
    return Transport.pack(
        switch (request.getCallCase()) {
          case VOTE ->
              server.requestVote(RequestVoteRequestProto.parseFrom(request.getVote().newInput()));
          case APPEND ->
              server.appendEntries(
                  admitted(AppendEntriesRequestProto.parseFrom(request.getAppend().newInput())));
          case INSTALL ->
              server.installSnapshot(
                  InstallSnapshotRequestProto.parseFrom(request.getInstall().newInput()));
          case ELECT ->
              server.startLeaderElection(
                  StartLeaderElectionRequestProto.parseFrom(request.getElect().newInput()));
          case CALL_NOT_SET -> throw invalid("the call is empty");
        });
  }

  private AppendEntriesRequestProto admitted(AppendEntriesRequestProto request) {
    if (request.getEntriesList().stream().anyMatch(LogEntryProto::hasStateMachineLogEntry)
        && !capacity.canFollow()) {
      throw Errors.of(Status.RESOURCE_EXHAUSTED, "this node has no room for more entries");
    }
    return request;
  }

  @Override
  public void poll(PollRequest request, StreamObserver<PollResponse> call) {
    Calls.unary(
        call,
        () -> {
          checkIsForMe(request.getNodeId());
          PollResponse.Builder response = PollResponse.newBuilder().setRoomy(capacity.isRoomy());
          request
              .getReachedMap()
              .forEach(
                  (id, reached) ->
                      raft.find(id)
                          .ifPresent(
                              group -> response.putStandings(id, group.standingFor(reached))));
          return response.build();
        });
  }

  @Override
  public void copy(CopyRequest request, StreamObserver<CopyResponse> call) {
    Calls.stream(
        call,
        pieces -> {
          checkIsForMe(request.getNodeId());
          raft.group(request.getGroupId()).copies().send(request.getLeastIndex(), pieces);
        });
  }

  private void checkIsForMe(String node) {
    if (!node.equals(raft.self())) {
      throw Errors.of(Status.UNAVAILABLE, "this is node %s, not %s", raft.self(), node);
    }
  }
}
