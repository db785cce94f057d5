package akin.router;

import akin.common.Errors;
import akin.common.Outbound;
import akin.internal.v1.DumpRequest;
import akin.internal.v1.DumpResponse;
import akin.internal.v1.InspectionServiceGrpc;
import akin.internal.v1.Placement;
import akin.router.cluster.Cluster;
import akin.v1.BackupPiece;
import akin.v1.BackupRequest;
import akin.v1.BackupResponse;
import io.grpc.Channel;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.BlockingClientCall;
import jakarta.inject.Inject;
import java.util.List;

/** Streams collections to a client, one shard after another, in bounded memory. */
final class Backups {
  private final Cluster cluster;
  private final Catalog catalog;

  @Inject
  Backups(Cluster cluster, Catalog catalog) {
    this.cluster = cluster;
    this.catalog = catalog;
  }

  void serve(BackupRequest request, Outbound<BackupResponse> responses)
      throws InterruptedException {
    List<Catalog.Listed> chosen = catalog.choose(request.getCollectionsList());
    for (Catalog.Listed each : chosen) {
      BackupResponse.Builder response = BackupResponse.newBuilder();
      response
          .getPieceBuilder()
          .getCollectionBuilder()
          .setCollection(each.collection().description())
          .addAllAliases(each.aliases());
      responses.send(response.build());
    }
    long total = 0;
    for (Catalog.Listed each : chosen) {
      for (Placement shard : cluster.shards()) {
        responses.send(BackupResponse.newBuilder().setKeep(true).build());
        try {
          total += cluster.read(shard, node -> dump(node, each.collection(), shard, responses));
        } catch (StatusRuntimeException e) {
          throw Errors.of(
              e.getStatus(),
              "collection \"%s\" could not be read: %s",
              each.collection().name(),
              Errors.describe(e.getStatus()));
        }
      }
    }
    responses.send(
        BackupResponse.newBuilder().setPiece(BackupPiece.newBuilder().setTotal(total)).build());
  }

  /** Sends a whole shard from one replica, or takes back what it has sent. Returns the count. */
  private static long dump(
      Channel node, KnownCollection collection, Placement shard, Outbound<BackupResponse> responses)
      throws StatusException, InterruptedException {
    BlockingClientCall<?, DumpResponse> call =
        InspectionServiceGrpc.newBlockingV2Stub(node)
            .dump(
                DumpRequest.newBuilder()
                    .setShardId(shard.getId())
                    .setCollectionId(collection.id())
                    .build());
    long count = 0;
    try {
      for (DumpResponse next; (next = call.read()) != null; ) {
        BackupResponse.Builder response = BackupResponse.newBuilder();
        response
            .getPieceBuilder()
            .getItemsBuilder()
            .setCollection(collection.name())
            .setCount(next.getItems().getRecordsCount())
            .setRecords(next.getItems().toByteString());
        responses.send(response.build());
        count += next.getItems().getRecordsCount();
      }
      return count;
    } catch (StatusException e) {
      // To go on after the last id would mix two moments.
      responses.send(BackupResponse.newBuilder().setDiscard(true).build());
      throw e;
    }
  }
}
