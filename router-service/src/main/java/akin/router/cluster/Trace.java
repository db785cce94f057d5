package akin.router.cluster;

import akin.internal.v1.AccountRecord;
import akin.internal.v1.Placement;
import akin.internal.v1.Run;
import akin.v1.Explanation;
import akin.v1.PlanExplanation;
import akin.v1.ShardExplanation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the nodes have told of one query, besides its hits. */
public final class Trace {
  private final List<Placement> shards;
  private final long start = System.nanoTime();
  private final IdentityHashMap<Node, Integer> trips = new IdentityHashMap<>();
  private final Map<String, Node> readers = new HashMap<>();

  /** The latest run of each search on a node. A stepped search reports all its steps each time. */
  private final Map<Object, Run> explained = new LinkedHashMap<>();

  private double leastSkipped = Double.POSITIVE_INFINITY;

  Trace(List<Placement> shards) {
    this.shards = shards;
  }

  /** Takes a run, and something that tells its search from the query's others. */
  void note(Node node, Object search, Run run) {
    if (run.hasUnseenBound()) {
      leastSkipped = Math.min(leastSkipped, run.getUnseenBound());
    }
    if (run.getAccountsCount() > 0) {
      trips.merge(node, 1, Integer::sum);
      node.shardIds().forEach(shard -> readers.put(shard, node));
      explained.put(search, run.toBuilder().clearHits().build());
    }
  }

  /** Returns a bound on all that an approximate query has skipped, or infinity. */
  public double leastSkipped() {
    return leastSkipped;
  }

  public Explanation explanation() {
    Map<String, List<AccountRecord>> byShard =
        explained.values().stream()
            .flatMap(run -> run.getAccountsList().stream())
            .collect(Collectors.groupingBy(AccountRecord::getShardId));
    Explanation.Builder explanation =
        Explanation.newBuilder().setSeconds((System.nanoTime() - start) / 1e9);

    for (int number = 0; number < shards.size(); number++) {
      Node node = readers.get(shards.get(number).getId());
      List<AccountRecord> accounts = byShard.get(shards.get(number).getId());
      if (accounts != null && node != null) {
        explanation.addShards(
            sum(accounts)
                .setShard(number)
                .setNode(node.peer().get().name())
                .setRoundTrips(trips.getOrDefault(node, 0)));
      }
    }
    return explanation.build();
  }

  private static ShardExplanation.Builder sum(List<AccountRecord> accounts) {
    Map<String, PlanExplanation> plans = new TreeMap<>();
    ShardExplanation.Builder shard = ShardExplanation.newBuilder();
    for (AccountRecord account : accounts) {
      plans.merge(account.getPlan().getPlan(), account.getPlan(), Trace::sum);
      shard.setSeconds(shard.getSeconds() + account.getSeconds());
      shard.setDistances(shard.getDistances() + account.getPlan().getDistances());
    }
    return shard.addAllPlans(plans.values());
  }

  /** One may lack the other's first stages, so the longer gives the order. */
  private static PlanExplanation sum(PlanExplanation one, PlanExplanation other) {
    Map<String, Long> pruned = new LinkedHashMap<>();
    Stream.of(one, other)
        .sorted(Comparator.comparingInt(plan -> -plan.getStagesCount()))
        .flatMap(plan -> plan.getStagesList().stream())
        .forEach(stage -> pruned.merge(stage.getName(), stage.getPruned(), Long::sum));
    PlanExplanation.Builder sum =
        PlanExplanation.newBuilder()
            .setPlan(one.getPlan())
            .setSegments(one.getSegments() + other.getSegments())
            .setRows(one.getRows() + other.getRows())
            .setDistances(one.getDistances() + other.getDistances());
    pruned.forEach((name, count) -> sum.addStagesBuilder().setName(name).setPruned(count));
    return sum.build();
  }
}
