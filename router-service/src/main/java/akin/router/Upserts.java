package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Calls;
import akin.common.Errors;
import akin.common.Inbound;
import akin.common.Limits;
import akin.common.Outbound;
import akin.internal.v1.ItemRecord;
import akin.v1.Item;
import akin.v1.UploadItemRequest;
import akin.v1.UploadItemResponse;
import akin.v1.UpsertItemsRequest;
import akin.v1.UpsertItemsResponse;
import com.google.common.collect.Lists;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Serves one stream of upserts. Each request is checked as a whole before any of it is written. */
@Singleton
final class Upserts {
  /** This many of a request's media files are with the extractor at once. */
  private static final int EXTRACTIONS = 16;

  /** Keeps a response with a rejection for every item within a client's message size. */
  private static final int REASON_LENGTH = 200;

  /** A record, or else why the item has none. */
  private record Encoded(@Nullable ItemRecord record, String problem) {}

  /** Requests that were let in wait here, rather than be refused halfway by the extractor. */
  private final Semaphore extractions = new Semaphore(3 * EXTRACTIONS, true);

  private final Catalog catalog;
  private final ItemCodec codec;
  private final ShardWrites writes;

  @Inject
  Upserts(Catalog catalog, ItemCodec codec, ShardWrites writes) {
    this.catalog = catalog;
    this.codec = codec;
    this.writes = writes;
  }

  void serve(Inbound<UpsertItemsRequest> requests, Outbound<UpsertItemsResponse> responses)
      throws InterruptedException {
    long stored = 0;
    for (UpsertItemsRequest request; (request = requests.nextAtLeisure(() -> {})) != null; ) {
      UpsertItemsResponse response = upsert(request, stored);
      stored += response.getStoredCount();
      responses.send(response);
    }
  }

  void upload(Inbound<UploadItemRequest> requests, Outbound<UploadItemResponse> responses)
      throws InterruptedException {
    UploadItemRequest first = requests.next();
    if (first == null || !first.getItem().getMedia().isEmpty()) {
      throw invalid("the first message needs a collection, and an item without media");
    }
    KnownCollection collection = catalog.current(first.getCollection());
    requests.keep();
    Queue<UploadItemRequest> unread = new ArrayDeque<>(List.of(first));
    Extractor.Pieces media =
        () -> {
          UploadItemRequest piece = unread.isEmpty() ? requests.next() : unread.remove();
          return piece == null ? null : piece.getMedia();
        };
    long replaced = store(collection, List.of(codec.encode(collection, first.getItem(), media)));
    responses.send(UploadItemResponse.newBuilder().setReplaced(replaced > 0).build());
  }

  /** Returns how many items were replaced. */
  private long store(KnownCollection collection, List<ItemRecord> records) {
    catalog.learn(collection, Lists.transform(records, ItemRecord::getAttributesMap));
    return writes.upsert(collection, records);
  }

  private UpsertItemsResponse upsert(UpsertItemsRequest request, long storedBefore) {
    if (request.getItemsCount() > Limits.ITEMS_PER_REQUEST) {
      throw refusal(
          "a request has %d items; the limit is %d"
              .formatted(request.getItemsCount(), Limits.ITEMS_PER_REQUEST),
          storedBefore);
    }
    KnownCollection collection = catalog.current(request.getCollection());
    List<Encoded> encoded = encodeAll(collection, request.getItemsList());
    UpsertItemsResponse.Builder response = UpsertItemsResponse.newBuilder();
    List<ItemRecord> records = new ArrayList<>();
    for (int i = 0; i < encoded.size(); i++) {
      Encoded item = encoded.get(i);
      if (item.record() != null) {
        records.add(item.record());
      } else if (request.getSkipInvalid()) {

        response
            .addRejectionsBuilder()
            .setIndex(i)
            .setReason(Errors.shorten(item.problem(), REASON_LENGTH));
      } else {
        throw refusal(
            "item %s (at index %d): %s"
                .formatted(Errors.quote(request.getItems(i).getId()), i, item.problem()),
            storedBefore);
      }
    }
    return response
        .setReplacedCount((int) store(collection, records))
        .setStoredCount(records.size())
        .build();
  }

  private static StatusRuntimeException refusal(String problem, long storedBefore) {
    return invalid(
        "%s. Nothing of this request was stored; the %d items of earlier requests were",
        problem, storedBefore);
  }

  private List<Encoded> encodeAll(KnownCollection collection, List<Item> items) {
    if (items.stream().allMatch(item -> item.getMedia().isEmpty())) {
      return items.stream().map(item -> encode(collection, item)).toList();
    }
    return Lists.partition(items, EXTRACTIONS).stream()
        .flatMap(group -> Calls.inParallel(group, item -> extract(collection, item)).stream())
        .toList();
  }

  private Encoded extract(KnownCollection collection, Item item) {
    extractions.acquireUninterruptibly();
    try {
      Errors.throwIfCancelled(Context.current());
      return encode(collection, item);
    } finally {
      extractions.release();
    }
  }

  private Encoded encode(KnownCollection collection, Item item) {
    try {
      return new Encoded(codec.encode(collection, item), "");
    } catch (StatusRuntimeException e) {
      if (e.getStatus().getCode() != Status.Code.INVALID_ARGUMENT) {
        throw e;
      }
      return new Encoded(null, Errors.describe(e.getStatus()));
    }
  }
}
