package akin.index;

import akin.common.Calls;
import akin.common.Chunks;
import akin.common.Errors;
import akin.common.QueryRecords;
import akin.engine.attribute.Condition;
import akin.engine.search.Id;
import akin.engine.store.StoredItem;
import akin.engine.store.View;
import akin.internal.v1.DeleteWhereRequest;
import akin.internal.v1.DeleteWhereResponse;
import akin.internal.v1.EditAttributesRequest;
import akin.internal.v1.EditAttributesResponse;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.MeasureRequest;
import akin.internal.v1.MeasureResponse;
import akin.internal.v1.RankRequest;
import akin.internal.v1.RankResponse;
import akin.internal.v1.ReadRequest;
import akin.internal.v1.ReadResponse;
import akin.internal.v1.ScanRequest;
import akin.internal.v1.ScanResponse;
import akin.internal.v1.Scope;
import akin.internal.v1.ShardServiceGrpc;
import akin.internal.v1.TallyRequest;
import akin.internal.v1.TallyResponse;
import akin.internal.v1.WriteRequest;
import akin.internal.v1.WriteResponse;
import akin.v1.CollectionStats;
import com.google.common.collect.Iterators;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** Serves {@code akin.internal.v1.ShardService}. */
final class ShardEndpoint extends ShardServiceGrpc.ShardServiceImplBase {
  private final Replicas replicas;
  private final ShardWriter writer;
  private final ShardEdits edits;
  private final RankStream rankStream;
  private final Turns turns;

  @Inject
  ShardEndpoint(
      Replicas replicas, ShardWriter writer, ShardEdits edits, RankStream rankStream, Turns turns) {
    this.turns = turns;
    this.edits = edits;
    this.replicas = replicas;
    this.writer = writer;
    this.rankStream = rankStream;
  }

  @Override
  public void write(WriteRequest request, StreamObserver<WriteResponse> call) {
    Calls.unary(
        call,
        () ->
            replicas
                .relay()
                .toLeader(
                    request.getShardId(),
                    request.getWriteId(),
                    (leader, id) ->
                        ShardServiceGrpc.newBlockingV2Stub(leader)
                            .write(request.toBuilder().setWriteId(id).build()),
                    () ->
                        WriteResponse.newBuilder()
                            .setOutcome(
                                writer.write(
                                    request.getShardId(),
                                    request.getCommand(),
                                    request.getWriteId()))
                            .build()));
  }

  @Override
  public void editAttributes(
      EditAttributesRequest request, StreamObserver<EditAttributesResponse> call) {
    Calls.unary(
        call,
        () ->
            replicas
                .relay()
                .toLeader(
                    request.getShardId(),
                    request.getWriteId(),
                    (leader, id) ->
                        ShardServiceGrpc.newBlockingV2Stub(leader)
                            .editAttributes(request.toBuilder().setWriteId(id).build()),
                    () -> edits.update(request)));
  }

  @Override
  public void deleteWhere(DeleteWhereRequest request, StreamObserver<DeleteWhereResponse> call) {
    Calls.unary(
        call,
        () ->
            replicas
                .relay()
                .toLeader(
                    request.getShardId(),
                    request.getWriteId(),
                    (leader, id) ->
                        ShardServiceGrpc.newBlockingV2Stub(leader)
                            .deleteWhere(request.toBuilder().setWriteId(id).build()),
                    () ->
                        DeleteWhereResponse.newBuilder().setCount(edits.delete(request)).build()));
  }

  @Override
  public void tally(TallyRequest request, StreamObserver<TallyResponse> call) {
    withViews(
        call,
        request.getScope(),
        views ->
            TallyResponse.newBuilder()
                .setCount(rankStream.count(views, request.getQuery(), request.getRadius()))
                .build());
  }

  @Override
  public StreamObserver<RankRequest> rank(StreamObserver<RankResponse> call) {
    return Calls.dialogue(call, rankStream::serve);
  }

  @Override
  public void read(ReadRequest request, StreamObserver<ReadResponse> call) {
    withViews(
        call,
        request.getScope(),
        views -> {
          ReadResponse.Builder response = ReadResponse.newBuilder();
          views.forEach(
              view ->
                  view.get(Id.of(request.getId()))
                      .map(Records::toRecord)
                      .ifPresent(response::setRecord));
          return response.build();
        });
  }

  @Override
  public void scan(ScanRequest request, StreamObserver<ScanResponse> call) {
    withViews(
        call,
        request.getScope(),
        views -> turns.admit(() -> turns.take(pauses -> scan(views, request, pauses.get()))));
  }

  private static ScanResponse scan(List<View> views, ScanRequest request, Runnable pause) {
    Condition filter = QueryRecords.condition(request.getFilter());
    View.Detail detail =
        request.getIdsOnly()
            ? View.Detail.ID
            : request.getAttributesOnly() ? View.Detail.ATTRIBUTES : View.Detail.WHOLE;
    Iterator<StoredItem> items =
        Iterators.mergeSorted(
            views.stream()
                .map(view -> view.list(Id.of(request.getAfterId()), filter, detail, pause))
                .toList(),
            Comparator.comparing(StoredItem::id));
    Iterator<ItemRecord> records = Iterators.transform(items, Records::toRecord);
    return ScanResponse.newBuilder()
        .addAllRecords(Chunks.take(records, request.getLimit()))
        .setMore(items.hasNext())
        .build();
  }

  @Override
  public void measure(MeasureRequest request, StreamObserver<MeasureResponse> call) {
    withViews(
        call,
        request.getScope(),
        views ->
            MeasureResponse.newBuilder()
                .setStats(
                    CollectionStats.newBuilder()
                        .setItemCount(views.stream().mapToLong(View::size).sum())
                        .setSegmentCount(views.stream().mapToInt(View::segmentCount).sum())
                        .setSettled(views.stream().allMatch(View::isSettled)))
                .build());
  }

  private <R> void withViews(StreamObserver<R> call, Scope scope, Function<List<View>, R> body) {
    Calls.unary(
        call,
        () -> {
          try (PinnedScope pinned = new PinnedScope(replicas, scope)) {
            return Errors.blamingInput(() -> body.apply(pinned.views()));
          }
        });
  }
}
