package akin.router.cluster;

import akin.engine.search.MergeCursor;
import akin.engine.search.Ranking;
import akin.internal.v1.QueryRecord;
import java.util.ArrayList;
import java.util.List;

/**
 * One collection across the cluster, through one stream to each node. The nodes pin their shards at
 * the first pull and keep them until this is closed. For one thread at a time.
 */
public final class ClusterView implements AutoCloseable {
  /** The most queries that are sent to the nodes together. */
  public static final int WINDOW = 256;

  /** The hits of a step come in one message, so there must not be too many. */
  private static final int MAX_STEPPED = 1024;

  private final Topology topology;
  private final long collectionId;
  private final List<NodeStream> streams;

  public ClusterView(Topology topology, long collectionId) {
    this.topology = topology;
    this.collectionId = collectionId;
    this.streams =
        topology.nodes().stream().map(node -> new NodeStream(node, collectionId)).toList();
  }

  public long collectionId() {
    return collectionId;
  }

  /** Starts the record of one query. */
  public Trace newTrace() {
    return new Trace(topology);
  }

  /**
   * Returns the order of all items. Cursors that are opened together share their first messages.
   */
  public Ranking rank(RemoteQuery query, Trace trace) {
    Ranking inOrder = inOrder(query.record(), trace);
    return (after, cutoff, wanted) ->
        query.costly() && streams.size() > 1 && wanted <= MAX_STEPPED
            ? new LockstepCursor(streams, query.record(), trace, after, wanted)
            : inOrder.open(after, cutoff, wanted);
  }

  private Ranking inOrder(QueryRecord query, Trace trace) {
    List<Ranking> nodes = new ArrayList<>();
    for (int i = 0; i < streams.size(); i++) {
      NodeStream stream = streams.get(i);
      double share = (double) topology.nodes().get(i).shardIds().size() / topology.shardCount();
      nodes.add(
          (after, cutoff, wanted) ->
              new RemoteCursor(stream, this::flush, query, trace, after, cutoff, wanted, share));
    }
    return MergeCursor.union(nodes);
  }

  /** Sends to every node before any is waited for, so that they all work at once. */
  private void flush() {
    streams.forEach(NodeStream::flush);
  }

  @Override
  public void close() {
    streams.forEach(NodeStream::close);
  }
}
