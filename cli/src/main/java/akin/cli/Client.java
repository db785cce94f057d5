package akin.cli;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import akin.common.Limits;
import akin.common.Wire;
import akin.v1.BackupServiceGrpc;
import akin.v1.ClusterServiceGrpc;
import akin.v1.Collection;
import akin.v1.CollectionSchema;
import akin.v1.CollectionServiceGrpc;
import akin.v1.CopyServiceGrpc;
import akin.v1.CreateCollectionRequest;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import akin.v1.GetCollectionRequest;
import akin.v1.GetCollectionResponse;
import akin.v1.Item;
import akin.v1.ItemServiceGrpc;
import akin.v1.SearchServiceGrpc;
import akin.v1.UpsertItemsRequest;
import akin.v1.UpsertItemsResponse;
import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Blocking calls to a router. */
public final class Client {
  /** Fills a request, while leaving the next to be read during its round trip. */
  private static final int REQUEST_BYTES = 4 << 20;

  private final Channel channel;

  public Client(Channel channel) {
    this.channel = channel;
  }

  public CollectionServiceGrpc.CollectionServiceBlockingV2Stub collections() {
    return CollectionServiceGrpc.newBlockingV2Stub(channel);
  }

  public ItemServiceGrpc.ItemServiceBlockingV2Stub items() {
    return ItemServiceGrpc.newBlockingV2Stub(channel);
  }

  public SearchServiceGrpc.SearchServiceBlockingV2Stub searches() {
    return SearchServiceGrpc.newBlockingV2Stub(channel);
  }

  public CopyServiceGrpc.CopyServiceBlockingV2Stub copies() {
    return CopyServiceGrpc.newBlockingV2Stub(channel);
  }

  public ClusterServiceGrpc.ClusterServiceBlockingV2Stub cluster() {
    return ClusterServiceGrpc.newBlockingV2Stub(channel);
  }

  public BackupServiceGrpc.BackupServiceBlockingV2Stub backups() {
    return BackupServiceGrpc.newBlockingV2Stub(channel);
  }

  public GetCollectionResponse describe(String collection) throws StatusException {
    return Backoff.retrying(
        () ->
            collections()
                .getCollection(GetCollectionRequest.newBuilder().setName(collection).build()));
  }

  Optional<Collection> find(String collection) throws StatusException {
    try {
      return Optional.of(describe(collection).getCollection());
    } catch (StatusException e) {
      if (e.getStatus().getCode() != Status.Code.NOT_FOUND) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Creates a collection, or returns the one that already has its name. */
  public Collection ensure(CreateCollectionRequest request) throws StatusException {
    try {
      return Backoff.retrying(() -> collections().createCollection(request)).getCollection();
    } catch (StatusException e) {
      if (e.getStatus().getCode() != Status.Code.ALREADY_EXISTS) {
        throw e;
      }
      return describe(request.getName()).getCollection();
    }
  }

  /**
   * As {@link #ensure}, for a collection of one feature. An empty distance stands for the default.
   */
  public Collection ensureVectors(String name, int dimension, String distance)
      throws StatusException {
    return ensure(name, FeatureSchema.newBuilder().setDimension(dimension).setDistance(distance));
  }

  /** As {@link #ensure}, for a collection of the given feature alone. */
  Collection ensure(String name, FeatureSchema.Builder feature) throws StatusException {
    return ensure(
        CreateCollectionRequest.newBuilder()
            .setName(name)
            .setSchema(CollectionSchema.newBuilder().addFeatures(feature))
            .build());
  }

  /** Stores the valid items, and reports each acknowledged batch with its response. */
  public void upsert(
      String collection, Iterator<Item> items, BiConsumer<List<Item>, UpsertItemsResponse> onStored)
      throws StatusException, InterruptedException {
    Deque<List<Item>> unacknowledged = new ArrayDeque<>();
    for (Backoff backoff = new Backoff(); ; ) {
      try {
        upsert(collection, unacknowledged, items, onStored.andThen((_, _) -> backoff.reset()));
        return;
      } catch (StatusException e) {
        backoff.bear(e);
      }
    }
  }

  /** Runs one stream, which begins with the batches that an earlier one has left. */
  private void upsert(
      String collection,
      Deque<List<Item>> unacknowledged,
      Iterator<Item> items,
      BiConsumer<List<Item>, UpsertItemsResponse> onStored)
      throws StatusException, InterruptedException {
    BlockingClientCall<UpsertItemsRequest, UpsertItemsResponse> call = items().upsertItems();
    UpsertItemsRequest template =
        UpsertItemsRequest.newBuilder().setCollection(collection).setSkipInvalid(true).build();
    // If the call has ended, the next read tells why.
    for (List<Item> batch : unacknowledged) {
      call.write(template.toBuilder().addAllItems(batch).build());
    }
    for (boolean more = true; more || !unacknowledged.isEmpty(); ) {
      if (more && unacknowledged.size() < 2) {
        List<Item> batch = nextBatch(items);
        more = !batch.isEmpty();
        if (more) {
          unacknowledged.add(batch);
          call.write(template.toBuilder().addAllItems(batch).build());
        } else {
          call.halfClose();
        }
      } else {
        UpsertItemsResponse response =
            requireNonNull(call.read(), "the server ended the call early");
        onStored.accept(unacknowledged.remove(), response);
      }
    }
    checkState(call.read() == null, "the server acknowledged more than was sent");
  }

  private static List<Item> nextBatch(Iterator<Item> items) {
    List<Item> batch = new ArrayList<>();
    long bytes = 0;

    while (bytes < REQUEST_BYTES && batch.size() < Limits.ITEMS_PER_REQUEST && items.hasNext()) {

      batch.add(items.next());
      bytes += batch.getLast().getSerializedSize();
    }
    return batch;
  }

  /** Hands each response of a stream to a consumer, and throws unless the stream ends well. */
  public static <R> void drain(BlockingClientCall<?, R> call, Consumer<R> consumer)
      throws StatusException, InterruptedException {
    for (R response; (response = call.read()) != null; ) {
      consumer.accept(response);
    }
  }

  /** Returns an item that is one vector of a collection's only feature. */
  public static Item item(String id, float... vector) {
    return Item.newBuilder()
        .setId(id)
        .addFeatures(FeatureValue.newBuilder().setVector(Wire.vector(vector)))
        .build();
  }
}
