package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Outbound;
import akin.engine.search.Neighbor;
import akin.router.cluster.Cluster;
import akin.router.cluster.ClusterView;
import akin.v1.Hit;
import akin.v1.NextNeighborsResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer of a next-NN stream. Closing it frees its snapshot and its hits; if it is then asked
 * for more, it goes on after its last hit in a new snapshot.
 */
final class NeighborStream implements AutoCloseable {
  private final Cluster cluster;
  private final long collectionId;
  private final ResolvedQuery query;
  private @Nullable ClusterView view;
  private @Nullable HitReader reader;
  private @Nullable Neighbor last;

  NeighborStream(Cluster cluster, long collectionId, ResolvedQuery query) {
    this.cluster = cluster;
    this.collectionId = collectionId;
    this.query = query;
  }

  boolean isFinished() {
    return reader != null && reader.isFinished();
  }

  void send(long count, Outbound<NextNeighborsResponse> responses) throws InterruptedException {
    if (count < 1) {
      throw invalid("count is %d; ask for at least 1 hit", count);
    }
    if (reader == null) {
      view = new ClusterView(cluster, collectionId);
      reader = new HitReader(view, query, Extent.stream(count), last);
    }
    for (long credit = count; credit > 0 && !reader.isFinished(); ) {
      List<Hit> hits = reader.next(credit);
      credit -= hits.size();
      responses.send(
          NextNeighborsResponse.newBuilder()
              .addAllHits(hits)
              .setExhausted(reader.isFinished())
              .build());
    }
    last = reader.last();
  }

  @Override
  public void close() {
    if (view != null) {
      view.close();
    }
    view = null;
    reader = null;
  }
}
