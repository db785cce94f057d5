package akin.router;

import akin.common.Errors;
import akin.common.Outbound;
import akin.router.cluster.Cluster;
import akin.router.cluster.ClusterView;
import akin.v1.BatchSearchRequest;
import akin.v1.BatchSearchResponse;
import akin.v1.SearchResponse;
import io.grpc.StatusRuntimeException;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;

/** Serves batch searches. The queries go to the nodes in windows, which share a sweep there. */
final class Batches {
  /** A window ends once its queries have this many bytes, to stay within a node's request size. */
  private static final int WINDOW_BYTES = 8 << 20;

  private final Cluster cluster;
  private final Catalog catalog;
  private final Queries queries;

  @Inject
  Batches(Cluster cluster, Catalog catalog, Queries queries) {
    this.cluster = cluster;
    this.catalog = catalog;
    this.queries = queries;
  }

  void serve(BatchSearchRequest request, Outbound<BatchSearchResponse> responses)
      throws InterruptedException {
    Extent extent = Extent.of(request.getK(), request.hasRadius(), request.getRadius());
    Conditions conditions =
        new Conditions(
            extent,
            request.hasApproximation() ? request.getApproximation() : null,
            request.getExplain());
    KnownCollection collection =
        catalog.current(request.getCollection(), request.getLeniency().getStale());
    try (ClusterView view = new ClusterView(cluster, collection.id(), request.getLeniency())) {
      for (int index = 0; index < request.getQueriesCount(); ) {
        List<HitReader> window = new ArrayList<>();
        for (long bytes = 0;
            bytes < WINDOW_BYTES
                && window.size() < extent.window()
                && index + window.size() < request.getQueriesCount(); ) {
          ResolvedQuery query = resolve(collection, request, index + window.size(), conditions);
          bytes += query.record().getSerializedSize();
          window.add(new HitReader(view, query, extent, null));
        }
        for (HitReader reader : window) {
          send(index++, reader, responses);
        }
      }
    }
  }

  /** Names the query if it is at fault. */
  private ResolvedQuery resolve(
      KnownCollection collection, BatchSearchRequest request, int index, Conditions conditions) {
    try {
      return queries.resolve(collection, request.getQueries(index), conditions);
    } catch (StatusRuntimeException e) {
      throw Errors.of(e.getStatus(), "query %d: %s", index, Errors.describe(e.getStatus()));
    }
  }

  private static void send(int index, HitReader reader, Outbound<BatchSearchResponse> responses)
      throws InterruptedException {
    while (!reader.isFinished()) {
      SearchResponse run = reader.nextResponse();
      BatchSearchResponse.Builder response =
          BatchSearchResponse.newBuilder()
              .setQueryIndex(index)
              .addAllHits(run.getHitsList())
              .setLast(reader.isFinished())
              .setExact(run.getExact())
              .setStale(run.getStale())
              .addAllMissingShards(run.getMissingShardsList())
              .setNextPageToken(run.getNextPageToken());
      if (run.hasCertificate()) {
        response.setCertificate(run.getCertificate());
      }
      if (run.hasExplanation()) {
        response.setExplanation(run.getExplanation());
      }
      responses.send(response.build());
    }
  }
}
