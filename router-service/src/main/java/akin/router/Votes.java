package akin.router;

import akin.router.cluster.Cluster;
import akin.router.cluster.ClusterView;
import akin.v1.Approximation;
import akin.v1.FeatureValue;
import akin.v1.Hit;
import akin.v1.Plan;
import akin.v1.Query;
import com.google.common.collect.Iterables;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Lets an example's keypoints vote for the items that have one like them. */
final class Votes {
  /** The first keypoints are spread over all places and sizes, so the rest would add little. */
  private static final int VOTERS = 96;

  /**
   * A true match is far nearer than the last neighbour, so it is found far more often than this.
   */
  private static final Approximation RECALL = Approximation.newBuilder().setRecall(0.5).build();

  /** A keypoint that is nearer than this gets a vote even if all neighbours are as near. */
  private static final double ALIKE = 0.3;

  private final Cluster cluster;
  private final Queries queries;

  @Inject
  Votes(Cluster cluster, Queries queries) {
    this.cluster = cluster;
    this.queries = queries;
  }

  /**
   * Returns ids, the likeliest source first.
   *
   * @param template names the feature and the filter
   * @param neighbors how many items each keypoint votes for
   */
  List<String> candidates(
      KnownCollection collection, Query template, List<FeatureValue> keypoints, int neighbors) {
    boolean lsh = collection.feature(collection.position(template.getFeature())).hasLsh();
    Query.Builder query = template.toBuilder().setPlan(lsh ? Plan.PLAN_LSH : Plan.PLAN_UNSPECIFIED);
    Extent extent = Extent.of(neighbors, false, 0);
    Conditions conditions = new Conditions(extent, lsh ? RECALL : null, false);
    Map<String, Double> votes = new TreeMap<>();
    try (ClusterView view = new ClusterView(cluster.topology(), collection.id())) {
      List<HitReader> readers = new ArrayList<>();
      for (FeatureValue voter : Iterables.limit(keypoints, VOTERS)) {
        ResolvedQuery resolved =
            queries.resolve(collection, query.setVector(voter.getVector()).build(), conditions);
        readers.add(new HitReader(view, resolved, extent, null));
      }
      readers.forEach(reader -> cast(reader.next(neighbors), votes));
    }
    return votes.entrySet().stream()
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** A vote grows with its lead over the last neighbour, so a commonplace patch has little say. */
  private static void cast(List<Hit> hits, Map<String, Double> votes) {
    for (Hit hit : hits) {
      double lead = Math.max(ALIKE, hits.getLast().getDistance()) - hit.getDistance();
      votes.merge(hit.getId(), lead * lead, Double::sum);
    }
  }
}
