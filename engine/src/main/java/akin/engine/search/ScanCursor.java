package akin.engine.search;

/** Computes the true distance of every live row, in memory order. */
public final class ScanCursor implements RankingCursor {
  private static final int BLOCK = 64;

  private final Refiner refiner;
  private final int rows;
  private int next;

  public ScanCursor(Refiner refiner, int rows) {
    this.refiner = refiner;
    this.rows = rows;
  }

  @Override
  public double lowerBound() {
    return next < rows ? 0 : Double.POSITIVE_INFINITY;
  }

  @Override
  public void advance(Cutoff cutoff, NeighborBlock out) {
    int end = Math.min(rows, next + BLOCK);
    for (int row = next; row < end; row++) {
      if (refiner.isLive(row)) {
        refiner.emit(row, refiner.distance(row), cutoff, out);
      }
    }
    next = end;
  }
}
