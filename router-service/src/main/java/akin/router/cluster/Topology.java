package akin.router.cluster;

import akin.internal.v1.ShardMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** One choice of a replica for each shard. */
public final class Topology {

  private final List<Node> nodes = new ArrayList<>();
  private final List<Integer> missing = new ArrayList<>();

  /** Takes a reader for each shard, or nothing for one that is left out. */
  Topology(
      ShardMap map, List<Optional<Member>> readers, BiFunction<Member, List<String>, Node> node) {

    Map<Member, List<String>> shards = new LinkedHashMap<>();
    for (int i = 0; i < readers.size(); i++) {
      if (readers.get(i).isPresent()) {
        shards
            .computeIfAbsent(readers.get(i).get(), _ -> new ArrayList<>())
            .add(map.getShards(i).getId());
      } else {
        missing.add(i);
      }
    }
    shards.forEach((member, ids) -> nodes.add(node.apply(member, ids)));
  }

  public List<Node> nodes() {
    return nodes;
  }

  /** Returns the numbers of the shards that are left out. */
  List<Integer> missing() {
    return missing;
  }
}
