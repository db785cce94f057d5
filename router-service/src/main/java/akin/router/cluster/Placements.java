package akin.router.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import akin.common.Errors;
import akin.common.ShardMaps;
import akin.internal.v1.NodeEntry;
import akin.internal.v1.Placement;
import akin.internal.v1.ShardMap;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Decides where replicas should be. */
final class Placements {
  private Placements() {}

  /** Lays out a new cluster: equal ranges of hashes, dealt to the nodes in turn. */
  static ShardMap layOut(int shards, int replicas, List<NodeEntry> nodes) {
    ShardMap.Builder map =
        ShardMap.newBuilder()
            .setClusterId(UUID.randomUUID().toString())
            .setVersion(1)
            .setReplicas(replicas)
            .addAllNodes(nodes);
    checkEnough(map);
    IntFunction<List<String>> from =
        first ->
            IntStream.range(first, first + replicas)
                .mapToObj(i -> nodes.get(i % nodes.size()).getId())
                .toList();
    map.getCatalogBuilder().setId(ShardMaps.CATALOG).addAllNodeIds(from.apply(0));
    for (int i = 0; i < shards; i++) {
      map.addShardsBuilder()
          .setId(UUID.randomUUID().toString())
          .setFirstHash((int) ((1L << 32) * i / shards))
          .addAllNodeIds(from.apply(i));
    }
    return map.build();
  }

  /** Empties the draining nodes, and evens out the others with few moves. */
  static ShardMap.Builder balance(ShardMap.Builder map) {
    checkEnough(map);
    List<String> nodes = active(map);
    balance(List.of(map.getCatalogBuilder()), nodes, map.getReplicas());
    balance(map.getShardsBuilderList(), nodes, map.getReplicas());
    return map;
  }

  private static void balance(List<Placement.Builder> groups, List<String> nodes, int replicas) {
    List<List<String>> members = new ArrayList<>();
    groups.forEach(
        group ->
            members.add(
                group.getNodeIdsList().stream()
                    .filter(nodes::contains)
                    .limit(replicas)
                    .collect(Collectors.toCollection(ArrayList::new))));
    ToLongFunction<String> load =
        node -> members.stream().filter(group -> group.contains(node)).count();
    Comparator<String> byLoad = Comparator.comparingLong(load);
    for (List<String> group : members) {
      while (group.size() < replicas) {
        group.add(nodes.stream().filter(node -> !group.contains(node)).min(byLoad).orElseThrow());
      }
    }
    while (true) {
      String most = Collections.max(nodes, byLoad);
      String least = Collections.min(nodes, byLoad);
      if (load.applyAsLong(most) - load.applyAsLong(least) <= 1) {
        break;
      }
      List<String> moved =
          members.stream()
              .filter(group -> group.contains(most) && !group.contains(least))
              .findFirst()
              .orElseThrow();
      moved.set(moved.indexOf(most), least);
    }
    for (int i = 0; i < groups.size(); i++) {
      groups.get(i).clearNodeIds().addAllNodeIds(members.get(i));
    }
  }

  private static List<String> active(ShardMap.Builder map) {
    return map.getNodesList().stream()
        .filter(node -> !node.getDraining())
        .map(NodeEntry::getId)
        .toList();
  }

  private static void checkEnough(ShardMap.Builder map) {
    if (active(map).size() < map.getReplicas()) {
      throw Errors.of(
          Status.FAILED_PRECONDITION,
          "%d replicas need as many index nodes, but there would be %d; add a node, or ask for fewer replicas",
          map.getReplicas(),
          active(map).size());
    }
  }

  static Placement shardOf(ShardMap map, String itemId) {
    long hash =
        Integer.toUnsignedLong(Hashing.murmur3_32_fixed().hashString(itemId, UTF_8).asInt());
    int found =
        Collections.binarySearch(
            Lists.transform(
                map.getShardsList(), shard -> Integer.toUnsignedLong(shard.getFirstHash())),
            hash);
    return map.getShards(found >= 0 ? found : -found - 2);
  }
}
