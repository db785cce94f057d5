package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.BLOCK;
import static akin.engine.kernel.ProductSieve.PANEL;
import static akin.engine.kernel.ProductSieve.RUN;

import akin.engine.kernel.Prefetcher;
import akin.engine.kernel.ProductSieve;
import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sifts an index for the queries of a batch together, where each would read most of it. The first
 * query that comes to a stretch of blocks sifts its records for all, by a matrix product. A query
 * that has missed a stretch uses its own sieve there.
 */
final class SharedSweep {
  /** Fewer queries do not repay the loading of the records. */
  static final int MIN_QUERIES = 24;

  // A stretch is sifted in one step, under the same cutoffs. It ends after so many blocks, so many
  // multiplications (about 2 ms), or once so many rows have passed for each query.
  private static final int STRETCH = 128;
  private static final long PRODUCTS = 400_000_000;
  private static final int PASSES = 64;

  /**
   * The sieve's range for half the coordinates, as a share of the usual square from a query to a
   * row. A lower one lets far rows pass, and a higher one moves the queries further.
   */
  private static final double RANGE = 0.8;

  /** A query whose usual square is more ranges than this would overflow too many sums. */
  private static final double FARTHEST = 1.55;

  private final FilterIndex index;
  private final int capacity;
  private final WidthChooser widths;
  private final List<Seat> seats = new ArrayList<>();
  private final Prefetcher prefetcher = new Prefetcher();
  private final int[] passed = new int[RUN];
  private @Nullable ProductSieve sieve;

  /** The first block that no stretch has reached. */
  private int front;

  /** Is set by the queries of the first stretch. */
  private double range;

  SharedSweep(FilterIndex index, int capacity) {
    this.index = index;
    this.capacity = capacity;
    widths = new WidthChooser(index.basis.codebook().sievedWidth);
  }

  Seat seat(CodedQuery query, BlockWalk walk, int wanted) {
    seats.add(new Seat(this, query, walk, wanted));
    return seats.getLast();
  }

  boolean hasEnoughSeats() {
    return seats.size() >= MIN_QUERIES;
  }

  /** The last to leave frees the sieve, since a batch may go on through many more segments. */
  void remove(Seat seat) {
    seats.remove(seat);
    if (seats.isEmpty()) {
      sieve = null;
    }
  }

  /** Sifts a stretch from a block on, unless that block has had its turn. */
  void reach(int block) {
    if (block < front) {
      return;
    }
    front = block + STRETCH;
    List<Seat> gaining =
        seats.stream().filter(seat -> seat.gains() && seat.hasReached(block)).toList();
    if (range == 0 && gaining.size() >= MIN_QUERIES) {
      range =
          RANGE * Quantiles.median().compute(Lists.transform(gaining, seat -> seat.usualSquare));
    }
    Seat[] taken =
        gaining.stream().filter(seat -> seat.usualSquare < FARTHEST * range).toArray(Seat[]::new);
    if (taken.length < MIN_QUERIES) {
      return;
    }
    if (sieve == null) {
      sieve = new ProductSieve(capacity, index.basis.codebook().steps, range);
    }
    for (int lane = 0; lane < taken.length; lane++) {
      taken[lane].take(sieve, lane);
    }
    int slot = block * BLOCK;
    int stop = (int) Math.min(index.rows(), (long) front * BLOCK);
    long bytes = 0;
    for (int passes = 0;
        slot < stop && bytes * taken.length < PRODUCTS && passes < PASSES * taken.length; ) {
      int rows = Math.min(RUN, stop - slot);
      int count = siftRun(sieve, taken, slot, rows);
      bytes += (long) rows * widths.width();
      widths.learn((double) count / (rows * taken.length));
      passes += count;
      slot += rows;
    }
    front = Math.ceilDiv(slot, BLOCK);
    for (Seat seat : taken) {
      seat.finish(block, front, bytes);
    }
  }

  /** Returns how many pairs of a row and a query have passed. */
  private int siftRun(ProductSieve sieve, Seat[] taken, int first, int rows) {
    RowCodes records = index.records;
    long[] start = {records.offset(first)};
    prefetcher.touch(records.bytes(), start, 1, rows * records.recordBytes());
    sieve.start(widths.width());
    for (int row = 0; row < rows; row++) {
      sieve.setRow(row, records.bytes(), records.offset(first + row), records.error(first + row));
    }
    int count = 0;
    for (int panel = 0; panel < taken.length; panel += PANEL) {
      sieve.sift(panel, taken.length - panel, passed);
      for (int row = 0; row < rows; row++) {
        for (int bits = passed[row]; bits != 0; bits &= bits - 1, count++) {
          int lane = panel + Integer.numberOfTrailingZeros(bits);
          taken[lane].add(
              first + row, sieve.squared(row, lane), sieve.error(row, lane), widths.width());
        }
      }
    }
    return count;
  }
}
