package akin.router.cluster;

import akin.internal.v1.Scope;
import io.grpc.StatusRuntimeException;
import java.util.List;
import java.util.function.Supplier;

/**
 * An index node, and the shards that a call is to read there.
 *
 * @param peer may be replaced when it has hung
 * @param onFailure runs when the node cannot serve a call
 */
public record Node(Supplier<Peer> peer, List<String> shardIds, Runnable onFailure) {
  public <R> R call(Peer.Call<R> call) {
    try {
      return peer.get().call(call);
    } catch (StatusRuntimeException e) {
      if (Patience.mayPassElsewhere(e)) {
        onFailure.run();
      }
      throw e;
    }
  }

  /** Names a collection in this node's shards. */
  public Scope scope(long collectionId) {
    return Scope.newBuilder().setCollectionId(collectionId).addAllShardIds(shardIds).build();
  }
}
