package akin.bench;

import akin.v1.Explanation;
import akin.v1.PlanExplanation;
import akin.v1.ShardExplanation;
import java.util.Map;
import java.util.TreeMap;

/** Sums of what searches did, by name. */
final class Counts {
  private Map<String, Long> sums = new TreeMap<>();

  synchronized void add(String name, long count) {
    sums.merge(name, count, Long::sum);
  }

  void add(Explanation explanation) {
    for (ShardExplanation shard : explanation.getShardsList()) {
      add("distances", shard.getDistances());
      add("round trips", shard.getRoundTrips());
      for (PlanExplanation plan : shard.getPlansList()) {
        add("rows", plan.getRows());
        add("rows under " + plan.getPlan(), plan.getRows());
        plan.getStagesList()
            .forEach(stage -> add("pruned by " + stage.getName(), stage.getPruned()));
      }
    }
  }

  /** Returns the sums, and starts again. */
  synchronized Map<String, Long> take() {
    Map<String, Long> taken = sums;
    sums = new TreeMap<>();
    return taken;
  }
}
