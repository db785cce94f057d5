package akin.engine.search;

/** Turns a filter's bounds into true distances, lowest bound first. */
public final class RefiningCursor implements RankingCursor {
  /*
   * Multi-step search after Seidl and Kriegel (SIGMOD 1998). The filter never overestimates, so its
   * bound also holds for true distances, and a row is refined only while the cutoff admits its bound.
   *
   * The paper's filter ranks its rows for free. Ours yields them in no order and is fast only when it
   * has a cutoff to prune with. So a candidate is also refined ahead of its turn if it is likely to
   * lower the cutoff, going by how tight the bounds have been so far. A filter that does yield rows
   * in order, with blocks of one, gives the paper's algorithm and its optimal number of distances.
   */
  private static final double EAGER = Double.parseDouble(System.getProperty("eager", "1"));
  private final BoundCursor filter;
  private final Refiner refiner;
  private final Work work;
  private final int[] block;
  private final double[] bounds;
  private final MinHeap candidates = new MinHeap();
  private double lowerBound;
  private double sumOfShortfalls;
  private int refined;

  /** Refines up to {@code blockSize} rows in one step. */
  public RefiningCursor(BoundCursor filter, Refiner refiner, Work work, int blockSize) {
    this.filter = filter;
    this.refiner = refiner;
    this.work = work;
    this.block = new int[blockSize];
    this.bounds = new double[blockSize];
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
    double likelyInside = cutoff.distance() - EAGER * sumOfShortfalls / Math.max(1, refined);
    double due = Math.min(reach, Math.max(filter.lowerBound(), likelyInside));
    if (isDue(cutoff, due)) {
      refineBlock(cutoff, due, out);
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

  private boolean isDue(Cutoff cutoff, double due) {
    return candidates.lowestKey() <= due && cutoff.admits(candidates.lowestKey());
  }

  private void refineBlock(Cutoff cutoff, double due, NeighborBlock out) {
    int count = 0;
    for (int i = 0; i < block.length && isDue(cutoff, due); i++) {
      bounds[count] = candidates.lowestKey();
      block[count] = candidates.removeLowest();
      if (refiner.isLive(block[count])) {

        count++;
      }
    }
    refiner.prefetch(block, count);
    for (int i = 0; i < count; i++) {
      double distance = refiner.distance(block[i]);
      if (Double.isFinite(bounds[i])) {
        sumOfShortfalls += distance - bounds[i];
        refined++;
      }
      bounds[i] = distance;
    }
    // In a loop of their own, the cache misses on the ids overlap.
    for (int i = 0; i < count; i++) {
      refiner.emit(block[i], bounds[i], cutoff, out);
    }
  }
}
