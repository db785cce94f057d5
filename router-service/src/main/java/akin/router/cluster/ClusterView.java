package akin.router.cluster;

import akin.engine.search.MergeCursor;
import akin.engine.search.Ranking;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;

/**
 * One collection across the cluster, through one stream to each node. The nodes pin their shards at
 * the first pull and keep them until this is closed. For one thread at a time.
 */
public final class ClusterView implements AutoCloseable {
  /** The most queries that are sent to the nodes together. */
  public static final int WINDOW = 256;

  private final Topology topology;
  private final List<NodeStream> streams;

  public ClusterView(Topology topology, long collectionId) {
    this.topology = topology;
    this.streams =
        topology.nodes().stream().map(node -> new NodeStream(node, collectionId)).toList();
  }

  /**
   * Returns the order of all items. Cursors that are opened together share their first messages.
   *
   * @param onSkip takes each node's bound on what an approximate query skipped
   */
  public Ranking rank(RemoteQuery query, DoubleConsumer onSkip) {
    List<Ranking> nodes = new ArrayList<>();
    for (int i = 0; i < streams.size(); i++) {
      NodeStream stream = streams.get(i);
      double share = (double) topology.nodes().get(i).shardIds().size() / topology.shardCount();
      nodes.add(
          (after, cutoff, wanted) ->
              new RemoteCursor(stream, this::flush, query, onSkip, after, cutoff, wanted, share));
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
