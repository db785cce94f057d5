package akin.engine.search;

import org.jspecify.annotations.Nullable;

/** Computes the true distance of every live row of a run or a list, in that order. */
public final class ScanCursor implements RankingCursor {
  private static final int BLOCK = 64;

  /** Costly rows make shorter blocks, so that a search can be ended between them. */
  private static final double STEP_NANOS = 1e6;

  /** Listed rows lie apart, and are fetched this many together. */
  private static final int LISTED_BLOCK = 16;

  private final Refiner refiner;
  private final int @Nullable [] list;
  private final int[] block;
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
    this(refiner, null, start, end, share, rowBytes, least);
  }

  /** Scans the listed rows. */
  public ScanCursor(Refiner refiner, int[] list, double least) {
    this(refiner, list, 0, list.length, Share.ALL, 0, least);
  }

  private ScanCursor(
      Refiner refiner,
      int @Nullable [] list,
      int start,
      int end,
      Share share,
      int rowBytes,
      double least) {
    this.refiner = refiner;
    this.list = list;
    this.block =
        new int
            [Math.clamp(
                (long) (STEP_NANOS / refiner.cost()), 1, list == null ? BLOCK : LISTED_BLOCK)];
    this.end = end;
    this.rowBytes = rowBytes;
    this.stride = block.length * share.parts();
    this.least = least;
    this.next = start + block.length * share.part();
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
    int count = 0;
    for (int i = next; i < Math.min(end, next + block.length); i++) {
      block[count] = list == null ? i : list[i];
      count += refiner.isLive(block[count]) ? 1 : 0;
    }
    if (list != null) {
      refiner.prefetch(block, count);
    }
    for (int i = 0; i < count; i++) {
      refiner.refine(block[i], cutoff, out);
    }
    next += stride;
    progress += (long) block.length * rowBytes;
  }
}
