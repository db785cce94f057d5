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
  private int lowest;

  private MergeCursor(List<RankingCursor> children) {
    this.children = children.toArray(RankingCursor[]::new);
    this.bounds = new double[this.children.length];
    Arrays.setAll(bounds, i -> this.children[i].lowerBound());
    findLowest();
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
  public void advance(Cutoff cutoff, NeighborBlock out) {
    if (children.length > 0) {
      children[lowest].advance(cutoff, out);
      bounds[lowest] = children[lowest].lowerBound();
      findLowest();
    }
  }

  /** Children with equal bounds take turns, so that each soon adds its best to the cutoff. */
  private void findLowest() {
    int child = lowest;
    double best = Double.POSITIVE_INFINITY;
    for (int i = 0; i < bounds.length; i++) {
      child = child + 1 == bounds.length ? 0 : child + 1;
      if (bounds[child] < best) {
        best = bounds[child];
        lowest = child;
      }
    }
  }
}
