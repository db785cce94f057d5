package akin.router.cluster;

import akin.common.Quota;
import akin.common.Ticket;
import akin.engine.search.MergeCursor;
import akin.engine.search.Ranking;
import akin.internal.v1.QueryRecord;
import akin.v1.Leniency;
import io.grpc.StatusRuntimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * One collection across the cluster, through one stream to each of some nodes. The nodes pin their
 * shards at the first pull and keep them until this is closed, or one fails. For one thread at a
 * time.
 */
public final class ClusterView implements AutoCloseable {
  /** The most queries that are sent to the nodes together. */
  public static final int WINDOW = 256;

  /** The hits of a step come in one message, so there must not be too many. */
  private static final int MAX_STEPPED = 1024;

  private final Cluster cluster;
  private final long collectionId;
  private final Leniency leniency;
  private final SortedSet<Integer> missing = new TreeSet<>();
  private final Quota.Share memory = Ticket.memoryForAnswer();
  private List<NodeStream> streams = List.of();

  public ClusterView(Cluster cluster, long collectionId) {
    this(cluster, collectionId, Leniency.getDefaultInstance());
  }

  public ClusterView(Cluster cluster, long collectionId, Leniency leniency) {
    this.cluster = cluster;
    this.collectionId = collectionId;
    this.leniency = leniency;
    open(new Patience(cluster));
  }

  private void open(Patience patience) {
    while (true) {
      try {
        Topology topology = cluster.topology(leniency);
        missing.addAll(topology.missing());
        streams =
            topology.nodes().stream()
                .map(
                    node ->
                        new NodeStream(
                            node,
                            node.scope(collectionId).toBuilder()
                                .setStale(leniency.getStale())
                                .build()))
                .toList();
        return;
      } catch (StatusRuntimeException e) {
        patience.bear(e, cluster.hasAlternatives());
      }
    }
  }

  /**
   * Runs a round of a ranking. If a node fails, the whole round starts again on other replicas,
   * since the remaining nodes may have pruned by its hits.
   */
  public <R> R retrying(Supplier<R> round) {
    for (Patience patience = new Patience(cluster); ; ) {
      try {
        return round.get();
      } catch (NodeStream.Abandoned e) {
        // Another query of this view has already moved it; the cursor is opened anew.
      } catch (StatusRuntimeException e) {
        patience.bear(e, cluster.hasAlternatives() || leniency.getPartial());
        streams.forEach(NodeStream::abandon);
        open(patience);
      }
    }
  }

  /** Returns the memory for hits that have not been sent on. Closing the view frees it. */
  public Quota.Share memory() {
    return memory;
  }

  public long collectionId() {
    return collectionId;
  }

  public boolean mayBeStale() {
    return leniency.getStale();
  }

  /** Returns the shards that have been left out at any time. */
  public SortedSet<Integer> missingShards() {
    return missing;
  }

  /** Starts the record of one query. */
  public Trace newTrace() {
    return new Trace(cluster.shards());
  }

  /**
   * Returns the order of all items. Cursors that are opened together share their first messages.
   */
  public Ranking rank(RemoteQuery query, Trace trace) {
    return (after, cutoff, wanted) ->
        query.costly() && streams.size() > 1 && wanted <= MAX_STEPPED
            ? new LockstepCursor(streams, query.record(), trace, after, wanted)
            : inOrder(query.record(), trace).open(after, cutoff, wanted);
  }

  private Ranking inOrder(QueryRecord query, Trace trace) {
    List<NodeStream> all = streams;
    // Sends to every node before any is waited for, so that they all work at once.
    Runnable flush = () -> all.forEach(NodeStream::flush);
    List<Ranking> nodes = new ArrayList<>();
    for (NodeStream stream : all) {
      double share = (double) stream.node.shardIds().size() / cluster.shards().size();
      nodes.add(
          (after, cutoff, wanted) ->
              new RemoteCursor(stream, flush, query, trace, after, cutoff, wanted, share));
    }
    return MergeCursor.union(nodes);
  }

  @Override
  public void close() {
    memory.close();
    streams.forEach(NodeStream::close);
  }
}
