package akin.index;

import akin.common.Chunks;
import akin.common.Errors;
import akin.common.Limits;
import akin.common.filter.Filters;
import akin.engine.attribute.Condition;
import akin.engine.search.Id;
import akin.engine.store.Store;
import akin.engine.store.StoredItem;
import akin.engine.store.View;
import akin.internal.v1.DeleteWhereRequest;
import akin.internal.v1.EditAttributesRequest;
import akin.internal.v1.EditAttributesResponse;
import akin.internal.v1.ItemIds;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.ItemRecords;
import akin.internal.v1.ShardCommand;
import akin.internal.v1.WriteId;
import akin.v1.UpdateAttributesRequest;
import com.google.common.base.Utf8;
import com.google.common.collect.Iterators;
import io.grpc.Context;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Changes that depend on what is stored. Each is logged as plain upserts or deletes, since the log
 * may be applied again to a later state (see {@link Store}), and no other write comes between its
 * reading and its writing.
 */
final class ShardEdits {
  private final ShardWriter writer;
  private final Replicas replicas;

  @Inject
  ShardEdits(ShardWriter writer, Replicas replicas) {
    this.replicas = replicas;
    this.writer = writer;
  }

  /** Returns the item's new attributes, or nothing if there is no such item. */
  EditAttributesResponse update(EditAttributesRequest request)
      throws IOException, InterruptedException {
    EditAttributesResponse.Builder response = EditAttributesResponse.newBuilder();
    UpdateAttributesRequest change = request.getChange();
    replicas.room().await();
    writer.exclusively(
        request.getShardId(),
        request.getCollectionId(),
        (view, log) -> {
          Optional<StoredItem> item = view.get(Id.of(change.getId()));
          if (item.isPresent()) {
            ItemRecord.Builder record = Records.toRecord(item.get()).toBuilder();
            change.getRemoveList().forEach(record::removeAttributes);
            ItemRecord changed =
                Limits.checkSize(record.putAllAttributes(change.getSetMap()).build());
            log.commit(
                ShardCommand.newBuilder().setUpsert(ItemRecords.newBuilder().addRecords(changed)),
                request.getWriteId());
            response.getResultBuilder().putAllAttributes(changed.getAttributesMap());
          }
        });
    return response.build();
  }

  /** Returns how many items passed the filter. */
  long delete(DeleteWhereRequest request) throws IOException, InterruptedException {
    Condition filter = Errors.blamingInput(() -> Filters.compile(request.getFilter()));
    AtomicLong deleted = new AtomicLong();
    writer.exclusively(
        request.getShardId(),
        request.getCollectionId(),
        (view, log) -> {
          Iterator<String> ids =
              Iterators.transform(
                  view.list(null, filter, View.Detail.ID, new Pause(Context.current())),
                  item -> item.id().toString());
          while (Errors.blamingInput(ids::hasNext)) {
            List<String> chunk = Errors.blamingInput(() -> Chunks.take(ids, Utf8::encodedLength));

            log.commit(
                ShardCommand.newBuilder().setDelete(ItemIds.newBuilder().addAllIds(chunk)),
                WriteId.getDefaultInstance());
            deleted.addAndGet(chunk.size());
          }
        });
    return deleted.get();
  }
}
