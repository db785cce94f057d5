package akin.engine.search;

import java.util.Arrays;

/** What a query did, and what its tolerance let it leave undone. For one thread at a time. */
public final class Work {
  public final Tolerance tolerance;

  /** True distances computed. */
  public long distances;

  /** VP-tree nodes visited. */
  public long treeNodes;

  /** Bytes of boxes, codes and sketches read by filters' first sieves. */
  public long siftedBytes;

  /** Rows that passed a filter's first sieve, and had their 8-bit codes read. */
  public long siftedRows;

  /** Rows that were found to be deleted, or not to pass the query's filter. */
  public long rejected;

  /** For each bound of a cascade, the rows that it was computed for. */
  public long[] bounded = new long[0];

  /** The estimated cost of those bounds. */
  public double boundNanos;

  private double unseenBound = Double.POSITIVE_INFINITY;

  public Work(Tolerance tolerance) {
    this.tolerance = tolerance;
  }

  /** Lets {@link #bounded} count for so many bounds. */
  public void makeRoomForBounds(int count) {
    bounded = Arrays.copyOf(bounded, Math.max(count, bounded.length));
  }

  /** Notes that items no nearer than this were skipped, though the cutoff may admit them. */
  public void skip(double lowerBound) {
    unseenBound = Math.min(unseenBound, lowerBound);
  }

  /**
   * Tells whether items no nearer than {@code lowerBound} must be looked at. If only epsilon spares
   * them, they are noted as skipped.
   */
  public boolean pursues(double lowerBound, Cutoff cutoff) {
    if (!cutoff.admits(lowerBound)) {
      return false;
    }
    if (lowerBound > tolerance.reach(cutoff.distance())) {
      skip(lowerBound);
      return false;
    }
    return true;
  }

  /** Takes on what another part of the same query did. */
  public void add(Work part) {
    distances += part.distances;
    treeNodes += part.treeNodes;
    siftedBytes += part.siftedBytes;
    siftedRows += part.siftedRows;
    skip(part.unseenBound);
  }

  /** Returns the least bound that was skipped, or infinity. */
  public double unseenBound() {
    return unseenBound;
  }
}
