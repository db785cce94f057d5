package akin.index;

import akin.common.Calls;
import akin.common.Chunks;
import akin.common.Errors;
import akin.common.Limits;
import akin.engine.store.View;
import akin.index.raft.Replica;
import akin.internal.v1.AuditRequest;
import akin.internal.v1.AuditResponse;
import akin.internal.v1.DumpRequest;
import akin.internal.v1.DumpResponse;
import akin.internal.v1.InspectionServiceGrpc;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.Scope;
import akin.internal.v1.ScrubRequest;
import akin.internal.v1.ScrubResponse;
import com.google.common.collect.Iterators;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;
import java.util.Iterator;
import java.util.List;

/** Serves {@code akin.internal.v1.InspectionService}. */
final class InspectionEndpoint extends InspectionServiceGrpc.InspectionServiceImplBase {
  private final Replicas replicas;

  @Inject
  InspectionEndpoint(Replicas replicas) {
    this.replicas = replicas;
  }

  @Override
  public void dump(DumpRequest request, StreamObserver<DumpResponse> call) {
    Calls.stream(
        call,
        responses -> {
          // Else a backup would put new checksums on damaged bytes.
          List<String> damage =
              replicas.store(request.getShardId()).scrub(request.getCollectionId());
          if (!damage.isEmpty()) {
            throw Errors.of(Status.DATA_LOSS, "%s", damage.getFirst());
          }
          try (PinnedScope pinned = pin(request.getShardId(), request.getCollectionId())) {
            for (View view : pinned.views()) {
              Iterator<ItemRecord> records =
                  Iterators.transform(
                      view.list(null, null, View.Detail.WHOLE, () -> {}), Records::toRecord);
              while (records.hasNext()) {
                DumpResponse.Builder response = DumpResponse.newBuilder();
                response
                    .getItemsBuilder()
                    .addAllRecords(Chunks.take(records, Limits.ITEMS_PER_REQUEST));
                responses.send(response.build());
              }
            }
          }
        });
  }

  @Override
  public void scrub(ScrubRequest request, StreamObserver<ScrubResponse> call) {
    Calls.unary(
        call,
        () -> {
          ScrubResponse.Builder response = ScrubResponse.newBuilder();
          if (request.getCollectionIdsCount() == 0) {
            response.addAllDamage(replica(request.getGroupId()).scrub());
          }
          for (long collection : request.getCollectionIdsList()) {
            response.addAllDamage(replicas.store(request.getGroupId()).scrub(collection));
          }
          return response.build();
        });
  }

  @Override
  public void audit(AuditRequest request, StreamObserver<AuditResponse> call) {
    Calls.unary(
        call,
        () -> {
          String shard = request.getShardId();
          long before = position(shard);
          try (PinnedScope pinned = pin(shard, request.getCollectionId())) {
            // An entry that was half applied in the view is committed, so this barrier waits for
            // it.
            boolean still = position(shard) == before;
            AuditResponse.Builder response = AuditResponse.newBuilder();
            for (View view : pinned.views()) {
              response.mergeFrom(new Audit(view, request).run());
            }
            return (still ? response.setPosition(before) : response).build();
          }
        });
  }

  private Replica replica(String group) {
    return replicas
        .raft()
        .find(group)
        .orElseThrow(() -> Errors.of(Status.UNAVAILABLE, "it does not hold group %s", group))
        .replica();
  }

  private long position(String shard) throws InterruptedException {
    replicas.barrier().await(List.of(shard), false);
    return replicas.store(shard).reached().index();
  }

  private PinnedScope pin(String shard, long collection) throws InterruptedException {
    return new PinnedScope(
        replicas, Scope.newBuilder().setCollectionId(collection).addShardIds(shard).build());
  }
}
