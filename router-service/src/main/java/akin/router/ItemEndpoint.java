package akin.router;

import static akin.common.Errors.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import akin.common.Calls;
import akin.common.Errors;
import akin.common.Limits;
import akin.internal.v1.ScanRequest;
import akin.v1.DeleteItemsRequest;
import akin.v1.DeleteItemsResponse;
import akin.v1.GetItemRequest;
import akin.v1.GetItemResponse;
import akin.v1.ItemServiceGrpc;
import akin.v1.ListItemsRequest;
import akin.v1.ListItemsResponse;
import akin.v1.UpdateAttributesRequest;
import akin.v1.UpdateAttributesResponse;
import akin.v1.UploadItemRequest;
import akin.v1.UploadItemResponse;
import akin.v1.UpsertItemsRequest;
import akin.v1.UpsertItemsResponse;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;
import java.util.List;

/** Serves {@code akin.v1.ItemService}. */
final class ItemEndpoint extends ItemServiceGrpc.ItemServiceImplBase {
  private static final int DEFAULT_PAGE = 100;

  private final Catalog catalog;
  private final Upserts upserts;
  private final ShardReads reads;
  private final ShardWrites writes;

  @Inject
  ItemEndpoint(Catalog catalog, Upserts upserts, ShardReads reads, ShardWrites writes) {
    this.catalog = catalog;
    this.upserts = upserts;
    this.reads = reads;
    this.writes = writes;
  }

  @Override
  public StreamObserver<UpsertItemsRequest> upsertItems(StreamObserver<UpsertItemsResponse> call) {
    return Calls.dialogue(call, upserts::serve);
  }

  @Override
  public StreamObserver<UploadItemRequest> uploadItem(StreamObserver<UploadItemResponse> call) {
    return Calls.dialogue(call, upserts::upload);
  }

  @Override
  public void getItem(GetItemRequest request, StreamObserver<GetItemResponse> call) {
    Calls.stream(
        call,
        responses ->
            catalog.use(
                request.getCollection(),
                false,
                responses,
                collection ->
                    responses.send(
                        GetItemResponse.newBuilder()
                            .setItem(
                                ItemCodec.decode(
                                    collection, reads.get(collection, request.getId())))
                            .build())));
  }

  @Override
  public void listItems(ListItemsRequest request, StreamObserver<ListItemsResponse> call) {
    Calls.unary(
        call,
        () -> {
          KnownCollection collection = catalog.current(request.getCollection());
          ShardReads.Page page = reads.list(collection, scan(collection, request));
          ListItemsResponse.Builder response = ListItemsResponse.newBuilder();
          page.records().forEach(record -> response.addItems(ItemCodec.decode(collection, record)));
          if (page.more()) {
            response.setNextPageToken(
                PageTokens.TEXT.encode(page.records().getLast().getId().getBytes(UTF_8)));
          }
          return response.build();
        });
  }

  /** A page token is the last id of its page. */
  private static ScanRequest scan(KnownCollection collection, ListItemsRequest request) {
    if (request.getPageSize() < 0) {
      throw invalid("page_size is %d, but must not be negative", request.getPageSize());
    }
    if (!PageTokens.TEXT.canDecode(request.getPageToken())) {
      throw invalid("page_token is not one that ListItems returned");
    }
    return ScanRequest.newBuilder()
        .setAfterId(new String(PageTokens.TEXT.decode(request.getPageToken()), UTF_8))
        .setLimit(
            request.getPageSize() == 0
                ? DEFAULT_PAGE
                : Math.min(request.getPageSize(), Limits.ITEMS_PER_REQUEST))
        .setIdsOnly(request.getIdsOnly())
        .setAttributesOnly(request.getAttributesOnly())
        .setFilter(collection.checkedFilter(request.getFilter()))
        .build();
  }

  @Override
  public void updateAttributes(
      UpdateAttributesRequest request, StreamObserver<UpdateAttributesResponse> call) {
    Calls.unary(
        call,
        () -> {
          ItemCodec.checkId(request.getId());
          for (String name : request.getRemoveList()) {
            if (request.containsSet(name)) {
              throw invalid("attribute %s is both set and removed", Errors.quote(name));
            }
          }
          KnownCollection collection = catalog.current(request.getCollection());
          // A schema should learn nothing from an item that is not there.
          var _ = reads.get(collection, request.getId());
          catalog.learn(collection, List.of(request.getSetMap()));
          return writes.update(collection, request);
        });
  }

  @Override
  public void deleteItems(DeleteItemsRequest request, StreamObserver<DeleteItemsResponse> call) {
    Calls.unary(
        call, () -> DeleteItemsResponse.newBuilder().setDeletedCount(delete(request)).build());
  }

  private long delete(DeleteItemsRequest request) {
    request.getIdsList().forEach(ItemCodec::checkId);
    KnownCollection collection = catalog.current(request.getCollection());
    if (request.getFilter().isEmpty()) {
      return writes.delete(collection, request.getIdsList());
    }
    if (request.getIdsCount() > 0) {
      throw invalid("give ids or a filter, not both");
    }
    return writes.deleteWhere(collection, collection.checkedFilter(request.getFilter()));
  }
}
