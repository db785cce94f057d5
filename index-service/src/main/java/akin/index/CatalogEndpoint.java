package akin.index;

import akin.common.Calls;
import akin.common.Errors;
import akin.internal.v1.CatalogCommand;
import akin.internal.v1.CatalogEntry;
import akin.internal.v1.CatalogOutcome;
import akin.internal.v1.CatalogServiceGrpc;
import akin.internal.v1.CatalogState;
import akin.internal.v1.ChangeCatalogRequest;
import akin.internal.v1.ChangeCatalogResponse;
import akin.internal.v1.DescribeNodeRequest;
import akin.internal.v1.DescribeNodeResponse;
import akin.internal.v1.FindCollectionRequest;
import akin.internal.v1.FindCollectionResponse;
import akin.internal.v1.FormClusterRequest;
import akin.internal.v1.FormClusterResponse;
import akin.internal.v1.JoinClusterRequest;
import akin.internal.v1.JoinClusterResponse;
import akin.internal.v1.ListNamesRequest;
import akin.internal.v1.ListNamesResponse;
import akin.internal.v1.NodeState;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.TreeSet;

/** Serves {@code akin.internal.v1.CatalogService}. */
final class CatalogEndpoint extends CatalogServiceGrpc.CatalogServiceImplBase {
  private final Replicas replicas;
  private final DataFolder folder;

  @Inject
  CatalogEndpoint(Replicas replicas, DataFolder folder) {
    this.replicas = replicas;
    this.folder = folder;
  }

  @Override
  public void describeNode(DescribeNodeRequest request, StreamObserver<DescribeNodeResponse> call) {
    Calls.unary(
        call,
        () -> {
          NodeState node = folder.state();
          DescribeNodeResponse.Builder response =
              DescribeNodeResponse.newBuilder()
                  .setNodeId(node.getNodeId())
                  .setClusterId(node.getClusterId());
          replicas
              .catalog()
              .filter(CatalogState::hasShardMap)
              .map(CatalogState::getShardMap)
              .ifPresent(response::setShardMap);
          return response.build();
        });
  }

  @Override
  public void formCluster(FormClusterRequest request, StreamObserver<FormClusterResponse> call) {
    Calls.unary(
        call,
        () -> {
          if (folder.state().getClusterId().isEmpty()) {
            replicas.raft().ensureGroup(CatalogReplica.GROUP);
            commit(CatalogCommand.newBuilder().setForm(request.getShardMap()).build());
          }
          return FormClusterResponse.newBuilder().setShardMap(catalog().getShardMap()).build();
        });
  }

  @Override
  public void joinCluster(JoinClusterRequest request, StreamObserver<JoinClusterResponse> call) {
    Calls.unary(
        call,
        () -> {
          replicas.join(request.getShardMap());
          return JoinClusterResponse.getDefaultInstance();
        });
  }

  @Override
  public void changeCatalog(
      ChangeCatalogRequest request, StreamObserver<ChangeCatalogResponse> call) {
    Calls.unary(
        call,
        () -> ChangeCatalogResponse.newBuilder().setOutcome(commit(request.getCommand())).build());
  }

  @Override
  public void findCollection(
      FindCollectionRequest request, StreamObserver<FindCollectionResponse> call) {
    Calls.unary(
        call,
        () -> {
          CatalogEntry entry = catalog().getCollectionsMap().get(request.getName());
          FindCollectionResponse.Builder response = FindCollectionResponse.newBuilder();
          if (entry != null) {
            response.setEntry(
                entry.getId() == request.getCachedId()
                        && entry.getCollection().getSchema().getAttributesCount()
                            == request.getCachedAttributes()
                    ? entry.toBuilder().clearCollection().build()
                    : entry);
          }
          return response.build();
        });
  }

  @Override
  public void listNames(ListNamesRequest request, StreamObserver<ListNamesResponse> call) {
    Calls.unary(
        call,
        () ->
            ListNamesResponse.newBuilder()
                .addAllNames(new TreeSet<>(catalog().getCollectionsMap().keySet()))
                .build());
  }

  private CatalogOutcome commit(CatalogCommand command) throws IOException {
    catalog();
    CatalogOutcome outcome =
        CatalogOutcome.parseFrom(replicas.raft().commit(CatalogReplica.GROUP, command));
    replicas.raft().snapshot(CatalogReplica.GROUP);
    return outcome;
  }

  /** Returns the catalog, or fails the call if it lives on another node. */
  private CatalogState catalog() {
    return replicas
        .catalog()
        .orElseThrow(() -> Errors.of(Status.UNAVAILABLE, "it does not hold the catalog"));
  }
}
