package akin.engine.store;

import akin.engine.distance.Distance;
import akin.engine.distance.Probe;
import akin.engine.filter.Batch;
import akin.engine.filter.FilterQuery;
import akin.engine.filter.Workspace;
import akin.engine.search.Share;
import akin.engine.search.Tolerance;
import akin.engine.search.Work;
import org.jspecify.annotations.Nullable;

/** A query vector and all that is derived from it once for a node. For one thread at a time. */
public final class VectorQuery {
  final int feature;
  final float[] vector;
  final @Nullable SearchPlan plan;
  final Share share;
  private final Work work;
  private @Nullable FilterQuery filterQuery;
  private @Nullable Probe probe;

  /** Makes an exact query. */
  public VectorQuery(int feature, float[] vector, @Nullable SearchPlan plan) {
    this(feature, vector, plan, Tolerance.EXACT);
  }

  /**
   * Takes a vector that has passed {@link Schema#check}.
   *
   * @param plan the plan for every segment that has its index; null for each segment's best
   */
  public VectorQuery(int feature, float[] vector, @Nullable SearchPlan plan, Tolerance tolerance) {
    this(feature, vector, plan, tolerance, Share.ALL);
  }

  private VectorQuery(
      int feature, float[] vector, @Nullable SearchPlan plan, Tolerance tolerance, Share share) {
    this.feature = feature;
    this.vector = vector;
    this.plan = plan;
    this.share = share;
    this.work = new Work(tolerance);
  }

  /** Returns this query over a share of the items, for the thread that runs a batch. */
  VectorQuery part(Share share, long rows, Batch batch) {
    VectorQuery part = new VectorQuery(feature, vector, plan, work.tolerance, share);
    part.filterQuery = new FilterQuery(vector, rows, batch);
    return part;
  }

  /** Takes on the work of a finished part. Any thread may call this. */
  synchronized void absorb(VectorQuery part) {
    work.add(part.work);
  }

  /** Returns what the query has done so far. */
  public Work work() {
    return work;
  }

  /**
   * Returns a lower bound on the distance of every item that this query has skipped and an exact
   * one could not have, or infinity if there is none. Hits strictly nearer are the exact answer's.
   */
  public double unseenBound() {
    return work.unseenBound();
  }

  FilterQuery filterQuery() {
    if (filterQuery == null) {
      filterQuery = new FilterQuery(vector, 0, new Batch(new Workspace(), 1));
    }
    return filterQuery;
  }

  Probe probe(Distance distance) {
    if (probe == null) {
      probe = distance.from(vector);
    }
    return probe;
  }
}
