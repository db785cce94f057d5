package akin.router.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import akin.common.ShardMaps;
import akin.internal.v1.NodeEntry;
import akin.internal.v1.ShardMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Layouts through random series of joins and drains. */
class PlacementsTest {
  private static NodeEntry node(int number) {
    return NodeEntry.newBuilder().setId("n" + number).build();
  }

  private static long load(ShardMap map, String node) {
    return map.getShardsList().stream()
        .filter(shard -> shard.getNodeIdsList().contains(node))
        .count();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 5})
  void replicasStayApartAndEvenAndAJoinMovesOnlyItsShare(int replicas) {
    SplittableRandom random = new SplittableRandom(replicas);
    for (int shards = 1; shards < 40; shards++) {
      ShardMap map =
          Placements.balance(
                  Placements.layOut(
                      shards,
                      replicas,
                      IntStream.range(0, replicas).mapToObj(PlacementsTest::node).toList())
                      .toBuilder())
              .build();
      for (int joined = replicas; joined < replicas + 6; joined++) {
        ShardMap before = map;
        map = Placements.balance(map.toBuilder().addNodes(node(joined))).build();
        for (int shard = 0; shard < shards; shard++) {
          assertThat(
                  Sets.difference(
                      Set.copyOf(map.getShards(shard).getNodeIdsList()),
                      Set.copyOf(before.getShards(shard).getNodeIdsList())))
              .isSubsetOf("n" + joined);
        }
        if (random.nextBoolean()) {
          map =
              Placements.balance(map.toBuilder().removeNodes(random.nextInt(map.getNodesCount())))
                  .build();
        }
        ShardMap now = map;
        List<String> nodes = Lists.transform(map.getNodesList(), NodeEntry::getId);
        assertThat(ShardMaps.groups(map))
            .allSatisfy(
                group ->
                    assertThat(group.getNodeIdsList())
                        .hasSize(replicas)
                        .doesNotHaveDuplicates()
                        .isSubsetOf(nodes));
        var loads = nodes.stream().mapToLong(node -> load(now, node)).summaryStatistics();
        assertThat(loads.getMax() - loads.getMin()).isLessThanOrEqualTo(1);
      }
    }
  }
}
