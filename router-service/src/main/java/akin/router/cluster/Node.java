package akin.router.cluster;

import akin.internal.v1.Scope;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.List;

/**
 * An index node, and the shards that it holds.
 *
 * @param onUnavailable runs when the node is down, or is no longer the one that the address led to
 */
public record Node(Peer peer, List<String> shardIds, Runnable onUnavailable) {
  public <R> R call(Peer.Call<R> call) {
    try {
      return peer.call(call);
    } catch (StatusRuntimeException e) {
      if (e.getStatus().getCode() == Status.Code.UNAVAILABLE) {
        onUnavailable.run();
      }
      throw e;
    }
  }

  /** Names a collection in all of this node's shards. */
  public Scope scope(long collectionId) {
    return Scope.newBuilder().setCollectionId(collectionId).addAllShardIds(shardIds).build();
  }
}
