package akin.index;

import akin.common.Dialer;
import akin.common.Errors;
import akin.common.Lifecycle;
import akin.common.ShardMaps;
import akin.engine.file.DamagedFileException;
import akin.engine.store.SchemaPool;
import akin.engine.store.Store;
import akin.engine.store.Upkeep;
import akin.index.raft.Barrier;
import akin.index.raft.Group;
import akin.index.raft.Peers;
import akin.index.raft.RaftHost;
import akin.index.raft.Relay;
import akin.index.raft.Replica;
import akin.internal.v1.CatalogState;
import akin.internal.v1.NodeState;
import akin.internal.v1.Placement;
import io.grpc.Status;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The replicas that a node holds. */
@Singleton
final class Replicas {
  private final DataFolder folder;
  private final Map<String, Replica> replicas = new ConcurrentHashMap<>();
  private final SchemaPool schemas = new SchemaPool();
  private final Upkeep upkeep;
  private final Room room;
  private final Peers peers;
  private final CompletableFuture<RaftHost> raft = new CompletableFuture<>();
  private final Barrier barrier;

  @Inject
  Replicas(DataFolder folder, Lifecycle lifecycle, Dialer dialer) throws IOException {
    this.folder = folder;
    lifecycle.add(() -> replicas.values().forEach(Replica::close));
    this.upkeep = lifecycle.add(new Upkeep(Room.DISK_RESERVE));
    this.room = new Room(folder, upkeep);
    this.peers = new Peers(dialer, id -> folder.state().getAddressesOrDefault(id, ""));
    // Checked first, as Ratis would wait for ever on a group that has lost its files.
    for (String group : folder.state().getGroupIdsList()) {
      Path log = folder.groups().resolve(group).resolve("current");
      if (!Files.isDirectory(log)) {
        throw new DamagedFileException(log, "it is missing");
      }
    }
    raft.complete(
        lifecycle.add(
            new RaftHost(folder.groups(), folder.state().getNodeId(), this::open, peers)));
    for (String group : folder.state().getGroupIdsList()) {
      // Ratis only logs a group that it cannot open, and goes on without it.
      if (!replicas.containsKey(group)) {
        throw new DamagedFileException(folder.groups().resolve(group), "Ratis could not open it");
      }
    }
    this.barrier = new Barrier(raft(), peers);
  }

  /** Ratis calls this once for a group at each of its own starts. */
  private Replica open(String group, Path files) throws IOException {
    Replica replica = replicas.get(group);
    if (replica == null) {
      replica =
          group.equals(ShardMaps.CATALOG)
              ? new CatalogReplica(files)
              : new ShardReplica(files, schemas, upkeep, () -> snapshot(group));
      replicas.put(group, replica);
    }
    return replica;
  }

  private void snapshot(String group) {
    if (raft.isDone()) {
      raft().snapshot(group);
    }
  }

  RaftHost raft() {
    return raft.join();
  }

  Barrier barrier() {
    return barrier;
  }

  Room room() {
    return room;
  }

  Relay relay() {
    return new Relay(raft(), peers);
  }

  Peers peers() {
    return peers;
  }

  /** Creates the groups that the node's map gives it. Only the first map's are founded here. */
  synchronized void createMissing() throws IOException {
    NodeState node = folder.state();
    boolean founding = node.getShardMap().getVersion() == 1;
    for (Placement group : ShardMaps.groups(node.getShardMap())) {
      if (group.getNodeIdsList().contains(node.getNodeId())) {
        if (founding && raft().find(group.getId()).filter(Group::isBlank).isPresent()) {
          // Ratis forgets the founders if it stops before the first entry.
          remove(group.getId());
        }
        if (!folder.state().getGroupIdsList().contains(group.getId())) {
          raft().ensureGroup(group.getId(), founding ? group.getNodeIdsList() : List.of());
          folder.update(state -> state.addGroupIds(group.getId()));
        }
      }
    }
  }

  /** Deletes a replica and its log. */
  synchronized void remove(String group) throws IOException {
    List<String> others =
        folder.state().getGroupIdsList().stream().filter(id -> !id.equals(group)).toList();
    folder.update(state -> state.clearGroupIds().addAllGroupIds(others));
    Optional.ofNullable(replicas.remove(group)).ifPresent(Replica::close);
    raft().removeGroup(group);
  }

  Optional<CatalogState> catalog() {
    return replicas.get(ShardMaps.CATALOG) instanceof CatalogReplica catalog
        ? Optional.of(catalog.state())
        : Optional.empty();
  }

  Store store(String shardId) {
    if (replicas.get(shardId) instanceof ShardReplica shard) {
      return shard.store();
    }
    throw Errors.of(Status.UNAVAILABLE, "it does not hold shard %s", shardId);
  }
}
