package akin.index;

import akin.common.Errors;
import akin.common.Lifecycle;
import akin.engine.file.DamagedFileException;
import akin.engine.store.SchemaPool;
import akin.engine.store.Store;
import akin.engine.store.Upkeep;
import akin.index.raft.RaftHost;
import akin.index.raft.Replica;
import akin.internal.v1.CatalogState;
import akin.internal.v1.NodeState;
import akin.internal.v1.ShardMap;
import akin.internal.v1.ShardPlacement;
import io.grpc.Status;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The replicas that a node holds. */
@Singleton
final class Replicas {
  /** Upserts and merges leave this much of the disk free, for deletes and for flushing buffers. */
  static final long DISK_RESERVE = 64 << 20;

  private final DataFolder folder;
  private final Map<UUID, Replica> replicas = new ConcurrentHashMap<>();
  private final SchemaPool schemas = new SchemaPool();
  private final Upkeep upkeep;
  private final CompletableFuture<RaftHost> raft = new CompletableFuture<>();

  @Inject
  Replicas(DataFolder folder, Lifecycle lifecycle) throws IOException {
    this.folder = folder;
    lifecycle.add(() -> replicas.values().forEach(Replica::close));
    this.upkeep = lifecycle.add(new Upkeep(DISK_RESERVE));
    // Checked first, as Ratis would wait for ever on a group that has lost its files.
    for (String group : folder.state().getGroupIdsList()) {
      Path log = folder.groups().resolve(group).resolve("current");
      if (!Files.isDirectory(log)) {
        throw new DamagedFileException(log, "it is missing");
      }
    }
    raft.complete(
        lifecycle.add(new RaftHost(folder.groups(), folder.state().getNodeId(), this::open)));
    for (String group : folder.state().getGroupIdsList()) {
      // Ratis only logs a group that it cannot open, and goes on without it.
      if (!replicas.containsKey(UUID.fromString(group))) {
        throw new DamagedFileException(folder.groups().resolve(group), "Ratis could not open it");
      }
    }
  }

  /** Ratis calls this once for a group at each of its own starts. */
  private Replica open(UUID group, Path files) throws IOException {
    Replica replica = replicas.get(group);
    if (replica == null) {
      replica =
          group.equals(CatalogReplica.GROUP) ? new CatalogReplica(files) : openShard(group, files);
      replicas.put(group, replica);
    }
    return replica;
  }

  private ShardReplica openShard(UUID group, Path files) throws IOException {
    Store store = Store.open(files, schemas);
    upkeep.add(
        store,
        () -> {
          if (raft.isDone()) {
            raft().snapshot(group);
          }
        });
    return new ShardReplica(store);
  }

  RaftHost raft() {
    return raft.join();
  }

  /** Creates this node's shards of a map, and binds the node to that cluster for good. */
  synchronized void join(ShardMap map) throws IOException {
    NodeState node = folder.state();
    if (!node.getClusterId().isEmpty() && !node.getClusterId().equals(map.getClusterId())) {
      throw Errors.of(
          Status.FAILED_PRECONDITION, "node %s belongs to another cluster", node.getNodeId());
    }
    for (ShardPlacement shard : map.getShardsList()) {
      if (shard.getNodeIdsList().contains(node.getNodeId())
          && !node.getGroupIdsList().contains(shard.getId())) {
        raft().ensureGroup(UUID.fromString(shard.getId()));
      }
    }
    List<String> groups = replicas.keySet().stream().map(UUID::toString).sorted().toList();
    folder.save(
        node.toBuilder()
            .setClusterId(map.getClusterId())
            .clearGroupIds()
            .addAllGroupIds(groups)
            .build());
  }

  Optional<CatalogState> catalog() {
    return replicas.get(CatalogReplica.GROUP) instanceof CatalogReplica catalog
        ? Optional.of(catalog.state())
        : Optional.empty();
  }

  Store store(String shardId) {
    if (replicas.get(UUID.fromString(shardId)) instanceof ShardReplica shard) {
      return shard.store();
    }
    throw Errors.of(Status.UNAVAILABLE, "it does not hold shard %s", shardId);
  }

  long bufferedBytes() {
    return upkeep.bufferedBytes();
  }
}
