package akin.router;

import akin.common.Calls;
import akin.v1.Collection;
import akin.v1.CollectionServiceGrpc;
import akin.v1.CreateCollectionRequest;
import akin.v1.CreateCollectionResponse;
import akin.v1.DeleteAliasRequest;
import akin.v1.DeleteAliasResponse;
import akin.v1.DeleteCollectionRequest;
import akin.v1.DeleteCollectionResponse;
import akin.v1.GetCollectionRequest;
import akin.v1.GetCollectionResponse;
import akin.v1.ListCollectionsRequest;
import akin.v1.ListCollectionsResponse;
import akin.v1.SetAliasRequest;
import akin.v1.SetAliasResponse;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;
import java.util.Iterator;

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
          catalog.create(Catalog.draft(collection, false));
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
          for (Iterator<Catalog.Listed> all = catalog.list().iterator(); all.hasNext(); ) {
            Catalog.Listed next = all.next();
            responses.send(
                ListCollectionsResponse.newBuilder()
                    .setCollection(next.collection().description())
                    .addAllAliases(next.aliases())
                    .setRestoring(next.collection().isRestoring())
                    .build());
          }
        });
  }

  @Override
  public void deleteCollection(
      DeleteCollectionRequest request, StreamObserver<DeleteCollectionResponse> call) {
    Calls.unary(
        call,
        () -> {
          KnownCollection collection = catalog.retire(request.getName());
          // Shards first: once the name is free, no router can still write to the old collection.
          writes.drop(collection);
          catalog.remove(collection);
          return DeleteCollectionResponse.getDefaultInstance();
        });
  }

  @Override
  public void setAlias(SetAliasRequest request, StreamObserver<SetAliasResponse> call) {
    Calls.unary(
        call,
        () -> {
          Definitions.checkName("alias", request.getAlias());
          Definitions.checkName("collection", request.getCollection());
          catalog.alias(request.getAlias(), request.getCollection());
          return SetAliasResponse.getDefaultInstance();
        });
  }

  @Override
  public void deleteAlias(DeleteAliasRequest request, StreamObserver<DeleteAliasResponse> call) {
    Calls.unary(
        call,
        () -> {
          Definitions.checkName("alias", request.getAlias());
          catalog.alias(request.getAlias(), "");
          return DeleteAliasResponse.getDefaultInstance();
        });
  }
}
