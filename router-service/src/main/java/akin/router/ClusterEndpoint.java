package akin.router;

import akin.common.Calls;
import akin.router.cluster.Rearrangements;
import akin.router.cluster.Statuses;
import akin.v1.AddNodeRequest;
import akin.v1.AddNodeResponse;
import akin.v1.ClusterServiceGrpc;
import akin.v1.DrainNodeRequest;
import akin.v1.DrainNodeResponse;
import akin.v1.GetStatusRequest;
import akin.v1.GetStatusResponse;
import akin.v1.RebalanceRequest;
import akin.v1.RebalanceResponse;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;

/** Serves {@code akin.v1.ClusterService}. */
final class ClusterEndpoint extends ClusterServiceGrpc.ClusterServiceImplBase {
  private final Statuses statuses;
  private final Rearrangements rearrangements;

  @Inject
  ClusterEndpoint(Statuses statuses, Rearrangements rearrangements) {
    this.statuses = statuses;
    this.rearrangements = rearrangements;
  }

  @Override
  public void getStatus(GetStatusRequest request, StreamObserver<GetStatusResponse> call) {
    Calls.unary(call, statuses::fresh);
  }

  @Override
  public void addNode(AddNodeRequest request, StreamObserver<AddNodeResponse> call) {
    Calls.unary(
        call,
        () -> {
          rearrangements.add(request.getAddress());
          return AddNodeResponse.getDefaultInstance();
        });
  }

  @Override
  public void drainNode(DrainNodeRequest request, StreamObserver<DrainNodeResponse> call) {
    Calls.unary(
        call,
        () -> {
          rearrangements.drain(request.getNode());
          return DrainNodeResponse.getDefaultInstance();
        });
  }

  @Override
  public void rebalance(RebalanceRequest request, StreamObserver<RebalanceResponse> call) {
    Calls.unary(
        call,
        () -> {
          rearrangements.rebalance(request.getReplicas());
          return RebalanceResponse.getDefaultInstance();
        });
  }
}
