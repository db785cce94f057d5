package akin.common;

import akin.internal.v1.Placement;
import akin.internal.v1.ShardMap;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Reads shard maps. */
public final class ShardMaps {
  /** The id of the catalog's group. */
  public static final String CATALOG = new UUID(0, 1).toString();

  private ShardMaps() {}

  /** Returns the catalog, and then the shards. */
  public static List<Placement> groups(ShardMap map) {
    return map.hasCatalog()
        ? Stream.concat(Stream.of(map.getCatalog()), map.getShardsList().stream()).toList()
        : List.of();
  }

  public static boolean lists(ShardMap map, String nodeId) {
    return map.getNodesList().stream().anyMatch(node -> node.getId().equals(nodeId));
  }
}
