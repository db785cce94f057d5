package akin.router;

import akin.common.Chunks;
import akin.common.Errors;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.MeasureRequest;
import akin.internal.v1.Placement;
import akin.internal.v1.ReadRequest;
import akin.internal.v1.ReadResponse;
import akin.internal.v1.ScanRequest;
import akin.internal.v1.ScanResponse;
import akin.internal.v1.Scope;
import akin.internal.v1.ShardServiceGrpc;
import akin.internal.v1.TallyRequest;
import akin.internal.v1.TallyResponse;
import akin.router.cluster.Cluster;
import akin.v1.CollectionStats;
import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Reads items and counts from the nodes. */
final class ShardReads {
  /** Items in id order, and whether more follow. */
  record Page(List<ItemRecord> records, boolean more) {}

  private static final Comparator<ItemRecord> BY_ID =
      Comparator.comparing(ItemRecord::getIdBytes, ByteString.unsignedLexicographicalComparator());

  private final Cluster cluster;

  @Inject
  ShardReads(Cluster cluster) {
    this.cluster = cluster;
  }

  ItemRecord get(KnownCollection collection, String id) {
    return find(collection, id).orElseThrow(() -> noSuchItem(collection, id));
  }

  Optional<ItemRecord> find(KnownCollection collection, String id) {
    ItemCodec.checkId(id);
    Placement shard = cluster.shardOf(id);
    ReadRequest request =
        ReadRequest.newBuilder()
            .setId(id)
            .setScope(
                Scope.newBuilder().setCollectionId(collection.id()).addShardIds(shard.getId()))
            .build();
    ReadResponse response =
        cluster.read(shard, channel -> ShardServiceGrpc.newBlockingV2Stub(channel).read(request));
    return response.hasRecord() ? Optional.of(response.getRecord()) : Optional.empty();
  }

  Page list(KnownCollection collection, ScanRequest scan) {
    List<ScanResponse> replies =
        askAll(
            collection, (shards, scope) -> shards.scan(scan.toBuilder().setScope(scope).build()));
    // Past the last item of a node that has more, the merged order would have gaps.
    Optional<ItemRecord> horizon =
        replies.stream()
            .filter(ScanResponse::getMore)
            .map(reply -> reply.getRecordsList().getLast())
            .min(BY_ID);
    Iterator<ItemRecord> merged =
        replies.stream()
            .flatMap(reply -> reply.getRecordsList().stream())
            .filter(record -> horizon.isEmpty() || BY_ID.compare(record, horizon.get()) <= 0)
            .sorted(BY_ID)
            .iterator();
    List<ItemRecord> page = Chunks.take(merged, scan.getLimit());
    return new Page(page, horizon.isPresent() || merged.hasNext());
  }

  long count(KnownCollection collection, TallyRequest tally) {
    return askAll(
            collection, (shards, scope) -> shards.tally(tally.toBuilder().setScope(scope).build()))
        .stream()
        .mapToLong(TallyResponse::getCount)
        .sum();
  }

  static StatusRuntimeException noSuchItem(KnownCollection collection, String id) {
    return Errors.of(
        Status.NOT_FOUND, "collection \"%s\" has no item %s", collection.name(), Errors.quote(id));
  }

  CollectionStats stats(KnownCollection collection) {
    List<CollectionStats> nodes =
        askAll(
            collection,
            (shards, scope) ->
                shards.measure(MeasureRequest.newBuilder().setScope(scope).build()).getStats());
    return CollectionStats.newBuilder()
        .setItemCount(nodes.stream().mapToLong(CollectionStats::getItemCount).sum())
        .setSegmentCount(nodes.stream().mapToInt(CollectionStats::getSegmentCount).sum())
        .setSettled(nodes.stream().allMatch(CollectionStats::getSettled))
        .build();
  }

  private interface Question<R> {
    R ask(ShardServiceGrpc.ShardServiceBlockingV2Stub shards, Scope scope) throws StatusException;
  }

  private <R> List<R> askAll(KnownCollection collection, Question<R> question) {
    return cluster.readAll(
        node ->
            node.call(
                channel ->
                    question.ask(
                        ShardServiceGrpc.newBlockingV2Stub(channel), node.scope(collection.id()))));
  }
}
