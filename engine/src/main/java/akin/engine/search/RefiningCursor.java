package akin.engine.search;

/** Turns a filter's bounds into true distances, lowest bound first. */
public final class RefiningCursor implements RankingCursor {
  /*
   * Multi-step search after Seidl and Kriegel (SIGMOD 1998). The filter never overestimates, so its
   * bound also holds for true distances, and a row is refined only while the cutoff admits its bound.
   *
   * A filter that yields rows in order, with blocks of one, gives the paper's algorithm and its optimal
   * number of distances. The filter index is fast only when it has a cutoff to prune with, so it yields likely neighbours early, and holds back the rest.
   */

  private final BoundCursor filter;
  private final Refiner refiner;
  private final Work work;
  private final int[] block;
  private final double[] distances;
  private final MinHeap candidates = new MinHeap();
  private double lowerBound;

  /** Refines up to {@code blockSize} rows in one step. */
  public RefiningCursor(BoundCursor filter, Refiner refiner, Work work, int blockSize) {
    this.filter = filter;
    this.refiner = refiner;
    this.work = work;
    this.block = new int[blockSize];
    this.distances = new double[blockSize];
    this.lowerBound = filter.lowerBound();
  }

  @Override
  public double lowerBound() {
    return lowerBound;
  }

  @Override
  public void advance(Cutoff cutoff, NeighborBlock out) {
    if (!work.pursues(candidates.lowestKey(), cutoff)) {
      candidates.clear();
      if (!work.pursues(filter.lowerBound(), cutoff)) {
        lowerBound = Double.POSITIVE_INFINITY;
        return;
      }
    }
    double reach = work.tolerance.reach(cutoff.distance());
    if (!candidates.isEmpty()) {
      refineBlock(cutoff, reach, out);
    } else {
      filter.advance(reach, candidates);
      if (reach < cutoff.distance()) {
        work.skip(reach); // The filter does not say what it dropped.
      }
    }
    lowerBound = Math.max(lowerBound, Math.min(candidates.lowestKey(), filter.lowerBound()));
  }

  @Override
  public long progress() {
    return filter.progress();
  }

  private void refineBlock(Cutoff cutoff, double reach, NeighborBlock out) {
    int count = 0;
    for (int i = 0;
        i < block.length && !candidates.isEmpty() && candidates.lowestKey() <= reach;
        i++) {
      block[count] = candidates.removeLowest();
      count += refiner.isLive(block[count]) ? 1 : 0;
    }
    refiner.prefetch(block, count);
    for (int i = 0; i < count; i++) {
      distances[i] = refiner.distance(block[i], cutoff.distance());
    }
    // In a loop of their own, the cache misses on the ids overlap.
    for (int i = 0; i < count; i++) {
      refiner.emit(block[i], distances[i], cutoff, out);
    }
  }
}
