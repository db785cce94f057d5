package akin.router;

import akin.common.Calls;
import akin.common.Chunks;
import akin.common.Errors;
import akin.internal.v1.DeleteWhereRequest;
import akin.internal.v1.DeleteWhereResponse;
import akin.internal.v1.EditAttributesRequest;
import akin.internal.v1.EditAttributesResponse;
import akin.internal.v1.ItemIds;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.ItemRecords;
import akin.internal.v1.Placement;
import akin.internal.v1.ShardCommand;
import akin.internal.v1.ShardOutcome;
import akin.internal.v1.ShardServiceGrpc;
import akin.internal.v1.Verdict;
import akin.internal.v1.WriteRequest;
import akin.router.cluster.Cluster;
import akin.v1.UpdateAttributesRequest;
import akin.v1.UpdateAttributesResponse;
import com.google.common.base.Utf8;
import io.grpc.Status;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Sends changes to the shards that own them: all shards at once, and each shard's in order. */
final class ShardWrites {
  private final Cluster cluster;

  @Inject
  ShardWrites(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Returns how many of the items replaced an earlier value. */
  long upsert(KnownCollection collection, List<ItemRecord> records) {
    return route(
        collection,
        records,
        ItemRecord::getId,
        ItemRecord::getSerializedSize,
        chunk ->
            ShardCommand.newBuilder().setUpsert(ItemRecords.newBuilder().addAllRecords(chunk)));
  }

  /** Returns how many of the items were there. */
  long delete(KnownCollection collection, List<String> ids) {
    return route(
        collection,
        ids,
        id -> id,
        Utf8::encodedLength,
        chunk -> ShardCommand.newBuilder().setDelete(ItemIds.newBuilder().addAllIds(chunk)));
  }

  /** Returns how many items passed a checked filter. */
  long deleteWhere(KnownCollection collection, String filter) {
    List<DeleteWhereResponse> counts =
        Calls.inParallel(
            cluster.shards(),
            shard -> {
              DeleteWhereRequest request =
                  DeleteWhereRequest.newBuilder()
                      .setShardId(shard.getId())
                      .setCollectionId(collection.id())
                      .setFilter(filter)
                      .build();
              return cluster.write(
                  shard,
                  (channel, id) ->
                      ShardServiceGrpc.newBlockingV2Stub(channel)
                          .deleteWhere(request.toBuilder().setWriteId(id).build()));
            });
    return counts.stream().mapToLong(DeleteWhereResponse::getCount).sum();
  }

  UpdateAttributesResponse update(KnownCollection collection, UpdateAttributesRequest change) {
    Placement shard = cluster.shardOf(change.getId());
    EditAttributesRequest request =
        EditAttributesRequest.newBuilder()
            .setShardId(shard.getId())
            .setCollectionId(collection.id())
            .setChange(change)
            .build();
    EditAttributesResponse response =
        cluster.write(
            shard,
            (channel, id) ->
                ShardServiceGrpc.newBlockingV2Stub(channel)
                    .editAttributes(request.toBuilder().setWriteId(id).build()));
    if (!response.hasResult()) {
      throw ShardReads.noSuchItem(collection, change.getId());
    }
    return response.getResult();
  }

  void drop(KnownCollection collection) {
    Calls.inParallel(
        cluster.shards(),
        shard -> apply(collection, shard, ShardCommand.newBuilder().setDrop(true)));
  }

  private <T> long route(
      KnownCollection collection,
      List<T> changes,
      Function<T, String> id,
      ToLongFunction<T> bytes,
      Function<List<T>, ShardCommand.Builder> command) {
    Map<Placement, List<T>> byShard =
        changes.stream()
            .collect(Collectors.groupingBy(change -> cluster.shardOf(id.apply(change))));
    List<Long> counts =
        Calls.inParallel(
            List.copyOf(byShard.entrySet()),
            shard ->
                Chunks.split(shard.getValue(), bytes).stream()
                    .mapToLong(chunk -> apply(collection, shard.getKey(), command.apply(chunk)))
                    .sum());
    return counts.stream().mapToLong(Long::longValue).sum();
  }

  /** A shard learns a collection's schema just before its first change. */
  private int apply(KnownCollection collection, Placement shard, ShardCommand.Builder command) {
    ShardOutcome outcome = write(collection, shard, command);
    if (outcome.getVerdict() == Verdict.VERDICT_UNDEFINED) {
      write(
          collection,
          shard,
          ShardCommand.newBuilder().setDefine(collection.description().getSchema()));
      outcome = write(collection, shard, command);
    }
    return switch (outcome.getVerdict()) {
      case VERDICT_APPLIED -> outcome.getCount();
      case VERDICT_DROPPED ->
          throw Errors.of(
              Status.NOT_FOUND, "collection \"%s\" has been dropped", collection.name());
      case VERDICT_DAMAGED -> throw Errors.of(Status.DATA_LOSS, "%s", outcome.getProblem());
      default ->
          throw Errors.of(
              Status.INTERNAL, "shard %s refused a write: %s", shard.getId(), outcome.getProblem());
    };
  }

  private ShardOutcome write(
      KnownCollection collection, Placement shard, ShardCommand.Builder command) {
    WriteRequest request =
        WriteRequest.newBuilder()
            .setShardId(shard.getId())
            .setCommand(command.setCollectionId(collection.id()))
            .build();
    return cluster
        .write(
            shard,
            (channel, id) ->
                ShardServiceGrpc.newBlockingV2Stub(channel)
                    .write(request.toBuilder().setWriteId(id).build()))
        .getOutcome();
  }
}
