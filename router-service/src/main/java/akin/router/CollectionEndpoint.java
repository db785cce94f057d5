package akin.router;

import akin.common.Calls;
import akin.v1.Collection;
import akin.v1.CollectionServiceGrpc;
import akin.v1.CreateCollectionRequest;
import akin.v1.CreateCollectionResponse;
import akin.v1.DeleteCollectionRequest;
import akin.v1.DeleteCollectionResponse;
import akin.v1.GetCollectionRequest;
import akin.v1.GetCollectionResponse;
import akin.v1.ListCollectionsRequest;
import akin.v1.ListCollectionsResponse;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;
import java.util.Optional;

/** Serves {@code akin.v1.CollectionService}. */
final class CollectionEndpoint extends CollectionServiceGrpc.CollectionServiceImplBase {
  private final Catalog catalog;
  private final Definitions definitions;
  private final ShardReads reads;
  private final ShardWrites writes;

  @Inject
  CollectionEndpoint(
      Catalog catalog, Definitions definitions, ShardReads reads, ShardWrites writes) {
    this.catalog = catalog;
    this.definitions = definitions;
    this.reads = reads;
    this.writes = writes;
  }

  @Override
  public void createCollection(
      CreateCollectionRequest request, StreamObserver<CreateCollectionResponse> call) {
    Calls.unary(
        call,
        () -> {
          Collection collection = definitions.complete(request);
          catalog.create(collection);
          return CreateCollectionResponse.newBuilder().setCollection(collection).build();
        });
  }

  @Override
  public void getCollection(
      GetCollectionRequest request, StreamObserver<GetCollectionResponse> call) {
    Calls.unary(
        call,
        () -> {
          KnownCollection collection = catalog.current(request.getName());
          return GetCollectionResponse.newBuilder()
              .setCollection(collection.description())
              .setStats(reads.stats(collection))
              .build();
        });
  }

  @Override
  public void listCollections(
      ListCollectionsRequest request, StreamObserver<ListCollectionsResponse> call) {
    Calls.stream(
        call,
        responses -> {
          for (String name : catalog.names()) {
            Optional<KnownCollection> collection = catalog.find(name, false);
            if (collection.isPresent()) {
              responses.send(
                  ListCollectionsResponse.newBuilder()
                      .setCollection(collection.get().description())
                      .build());
            }
          }
        });
  }

  @Override
  public void deleteCollection(
      DeleteCollectionRequest request, StreamObserver<DeleteCollectionResponse> call) {
    Calls.unary(
        call,
        () -> {
          KnownCollection collection = catalog.current(request.getName());
          // Shards first: once the name is free, no router can still write to the old collection.
          writes.drop(collection);
          catalog.remove(collection);
          return DeleteCollectionResponse.getDefaultInstance();
        });
  }
}
