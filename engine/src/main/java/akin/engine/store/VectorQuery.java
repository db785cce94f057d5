package akin.engine.store;

import akin.engine.distance.Distance;
import akin.engine.distance.Probe;
import akin.engine.filter.FilterQuery;
import akin.engine.search.Work;
import org.jspecify.annotations.Nullable;

/** A query vector and all that is derived from it once for a node. For one thread at a time. */
public final class VectorQuery {
  final int feature;
  final float[] vector;
  final @Nullable SearchPlan plan;
  final FilterQuery filterQuery;
  private final Work work = new Work();
  private @Nullable Probe probe;

  /**
   * Takes a vector that has passed {@link Schema#check}.
   *
   * @param plan the plan for every segment that has its index; null for each segment's best
   */
  public VectorQuery(int feature, float[] vector, @Nullable SearchPlan plan) {
    this.feature = feature;
    this.vector = vector;
    this.plan = plan;
    this.filterQuery = new FilterQuery(vector);
  }

  /** Returns what the query has done so far. */
  public Work work() {
    return work;
  }

  Probe probe(Distance distance) {
    if (probe == null) {
      probe = distance.from(vector);
    }
    return probe;
  }
}
