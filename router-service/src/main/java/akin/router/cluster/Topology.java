package akin.router.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import akin.internal.v1.ShardMap;
import akin.internal.v1.ShardPlacement;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;

/** Where the catalog and each shard are. */
public final class Topology {
  /** A shard, and the node that holds it. */
  public record Shard(String id, Node node) {}

  private final Node catalog;
  private final List<Node> nodes;
  private final NavigableMap<Long, Shard> byFirstHash = new TreeMap<>();

  Topology(ShardMap map, Node catalog, Map<String, Node> nodesById) {
    this.catalog = catalog;
    this.nodes = nodesById.values().stream().filter(node -> !node.shardIds().isEmpty()).toList();
    for (ShardPlacement shard : map.getShardsList()) {
      byFirstHash.put(
          Integer.toUnsignedLong(shard.getFirstHash()),
          new Shard(shard.getId(), requireNonNull(nodesById.get(shard.getNodeIds(0)))));
    }
  }

  /** Lays out a new cluster: equal ranges of hashes, dealt to the nodes in turn. */
  static ShardMap layOut(int shards, List<String> nodeIds) {
    ShardMap.Builder map = ShardMap.newBuilder().setClusterId(UUID.randomUUID().toString());
    for (int i = 0; i < shards; i++) {
      map.addShardsBuilder()
          .setId(UUID.randomUUID().toString())
          .setFirstHash((int) ((1L << 32) * i / shards))
          .addNodeIds(nodeIds.get(i % nodeIds.size()));
    }
    return map.build();
  }

  public Node catalog() {
    return catalog;
  }

  /** Returns the nodes that hold shards. */
  public List<Node> nodes() {
    return nodes;
  }

  public List<Shard> shards() {
    return List.copyOf(byFirstHash.values());
  }

  public int shardCount() {
    return byFirstHash.size();
  }

  public Shard shardOf(String itemId) {
    long hash =
        Integer.toUnsignedLong(Hashing.murmur3_32_fixed().hashString(itemId, UTF_8).asInt());
    return requireNonNull(byFirstHash.floorEntry(hash)).getValue();
  }
}
