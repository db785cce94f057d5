package akin.engine.search;

/** Computes the true distance of every live row of a run, in memory order. */
public final class ScanCursor implements RankingCursor {
  private static final int BLOCK = 64;

  private final Refiner refiner;
  private final int end;
  private final int rowBytes;
  private final int stride;
  private final double least;
  private int next;
  private long progress;

  /**
   * Scans a share of the rows from {@code start} to {@code end}; none is nearer than {@code least}.
   */
  public ScanCursor(Refiner refiner, int start, int end, Share share, int rowBytes, double least) {
    this.refiner = refiner;
    this.end = end;
    this.rowBytes = rowBytes;
    this.stride = BLOCK * share.parts();
    this.least = least;
    this.next = start + BLOCK * share.part();
  }

  @Override
  public double lowerBound() {
    return next < end ? least : Double.POSITIVE_INFINITY;
  }

  @Override
  public long progress() {
    return progress;
  }

  @Override
  public void advance(Cutoff cutoff, NeighborBlock out) {
    for (int row = next; row < Math.min(end, next + BLOCK); row++) {
      if (refiner.isLive(row)) {
        refiner.emit(row, refiner.distance(row), cutoff, out);
      }
    }
    next += stride;
    progress += (long) BLOCK * rowBytes;
  }
}
