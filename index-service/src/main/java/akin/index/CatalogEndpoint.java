package akin.index;

import akin.common.Calls;
import akin.common.Errors;
import akin.common.ShardMaps;
import akin.internal.v1.CatalogEntry;
import akin.internal.v1.CatalogOutcome;
import akin.internal.v1.CatalogServiceGrpc;
import akin.internal.v1.CatalogState;
import akin.internal.v1.ChangeCatalogRequest;
import akin.internal.v1.ChangeCatalogResponse;
import akin.internal.v1.FindCollectionRequest;
import akin.internal.v1.FindCollectionResponse;
import akin.internal.v1.GreetRequest;
import akin.internal.v1.GreetResponse;
import akin.internal.v1.ListNamesRequest;
import akin.internal.v1.ListNamesResponse;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.TreeSet;

/** Serves {@code akin.internal.v1.CatalogService}. */
final class CatalogEndpoint extends CatalogServiceGrpc.CatalogServiceImplBase {
  private final Replicas replicas;
  private final Greetings greetings;

  @Inject
  CatalogEndpoint(Replicas replicas, Greetings greetings) {
    this.replicas = replicas;
    this.greetings = greetings;
  }

  @Override
  public void greet(GreetRequest request, StreamObserver<GreetResponse> call) {
    Calls.unary(call, () -> greetings.answer(request));
  }

  @Override
  public void changeCatalog(
      ChangeCatalogRequest request, StreamObserver<ChangeCatalogResponse> call) {
    Calls.unary(
        call,
        () ->
            replicas
                .relay()
                .toLeader(
                    ShardMaps.CATALOG,
                    request.getWriteId(),
                    (leader, id) ->
                        CatalogServiceGrpc.newBlockingV2Stub(leader)
                            .changeCatalog(request.toBuilder().setWriteId(id).build()),
                    () -> ChangeCatalogResponse.newBuilder().setOutcome(commit(request)).build()));
  }

  @Override
  public void findCollection(
      FindCollectionRequest request, StreamObserver<FindCollectionResponse> call) {
    Calls.unary(
        call,
        () -> {
          CatalogState catalog = catalog(request.getStale());
          CatalogEntry entry =
              catalog
                  .getCollectionsMap()
                  .get(catalog.getAliasesOrDefault(request.getName(), request.getName()));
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
        () -> {
          CatalogState catalog = catalog(false);
          return ListNamesResponse.newBuilder()
              .addAllNames(new TreeSet<>(catalog.getCollectionsMap().keySet()))
              .putAllAliases(catalog.getAliasesMap())
              .build();
        });
  }

  private CatalogOutcome commit(ChangeCatalogRequest request) throws IOException {
    return CatalogOutcome.parseFrom(
        replicas.raft().commit(ShardMaps.CATALOG, request.getCommand(), request.getWriteId()));
  }

  private CatalogState catalog(boolean stale) throws InterruptedException {
    replicas.barrier().await(List.of(ShardMaps.CATALOG), stale);
    return replicas
        .catalog()
        .orElseThrow(() -> Errors.of(Status.UNAVAILABLE, "it does not hold the catalog"));
  }
}
