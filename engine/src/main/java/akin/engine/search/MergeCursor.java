package akin.engine.search;

import java.util.Arrays;
import java.util.List;

/**
 * Joins cursors over disjoint items by always advancing the one with the lowest bound. It serves
 * the segments and shards of a node, and the nodes of a cluster.
 */
public final class MergeCursor implements RankingCursor {
  private final RankingCursor[] children;
  private final double[] bounds;
  private final long[] progress;
  private int lowest;

  private MergeCursor(List<RankingCursor> children) {
    this.children = children.toArray(RankingCursor[]::new);
    this.bounds = new double[this.children.length];
    this.progress = new long[this.children.length];
    Arrays.setAll(bounds, i -> this.children[i].lowerBound());
    findLowest(0);
  }

  public static RankingCursor of(List<RankingCursor> children) {
    return children.size() == 1 ? children.getFirst() : new MergeCursor(children);
  }

  /** Returns the ranking of the items of several rankings together. */
  public static Ranking union(List<? extends Ranking> rankings) {
    return (after, cutoff, wanted) ->
        of(rankings.stream().map(ranking -> ranking.open(after, cutoff, wanted)).toList());
  }

  @Override
  public double lowerBound() {
    return bounds.length == 0 ? Double.POSITIVE_INFINITY : bounds[lowest];
  }

  @Override
  public long progress() {
    long sum = 0;
    for (long bytes : progress) {
      sum += bytes;
    }
    return sum;
  }

  @Override
  public void advance(Cutoff cutoff, NeighborBlock out) {
    if (children.length > 0) {
      children[lowest].advance(cutoff, out);
      bounds[lowest] = children[lowest].lowerBound();
      progress[lowest] = children[lowest].progress();
      // Without a cutoff nothing prunes, so one child goes on until there is one.
      findLowest(cutoff.distance() == Double.POSITIVE_INFINITY ? lowest : lowest + 1);
    }
  }

  /**
   * Children with equal bounds take turns until they begin to sweep, so that each soon adds its
   * best to the cutoff. They then sweep one after another, in the same order for every query.
   */
  private void findLowest(int from) {
    int best = -1;
    for (int i = 0; i < bounds.length; i++) {
      int child = (from + i) % bounds.length;
      if (best < 0
          || bounds[child] < bounds[best]
          || (bounds[child] == bounds[best]
              && progress[best] > 0
              && (progress[child] == 0 || child < best))) {
        best = child;
      }
    }
    lowest = best;
  }
}
