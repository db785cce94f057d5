package akin.index;

import akin.common.Errors;
import akin.engine.store.CollectionUnavailableException;
import akin.engine.store.Store;
import akin.engine.store.View;
import akin.internal.v1.Scope;
import io.grpc.Status;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One collection in several shards, each at one moment. */
final class PinnedScope implements AutoCloseable {
  private final Map<String, View> views = new LinkedHashMap<>();

  PinnedScope(Replicas replicas, Scope scope) throws InterruptedException {
    replicas.barrier().await(scope.getShardIdsList(), scope.getStale());
    try {
      for (String shard : new LinkedHashSet<>(scope.getShardIdsList())) {
        pin(replicas.store(shard), scope.getCollectionId())
            .ifPresent(view -> views.put(shard, view));
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Returns nothing if no item of the collection has ever reached the shard. */
  static Optional<View> pin(Store store, long collection) {
    try {
      return Optional.of(store.view(collection));
    } catch (CollectionUnavailableException e) {
      return switch (e.reason()) {
        case UNKNOWN -> Optional.empty();
        case DROPPED -> throw Errors.of(Status.NOT_FOUND, "the collection has been dropped");
        case CLOSED -> throw Errors.of(Status.UNAVAILABLE, "%s", e.getMessage());
        case DAMAGED ->
            throw Errors.of(
                Status.DATA_LOSS,
                "%s; restore that file and restart, or drop the collection",
                e.getMessage());
      };
    }
  }

  List<View> views() {
    return List.copyOf(views.values());
  }

  Map<String, View> byShard() {
    return views;
  }

  @Override
  public void close() {
    views.values().forEach(View::close);
  }
}
