package akin.engine.filter;

import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Layouts.INT;
import static akin.engine.kernel.NibbleSieve.LEVELS;
import static akin.engine.kernel.NibbleSieve.ROWS;

import akin.engine.kernel.ByteCodeKernel;
import akin.engine.kernel.NibbleSieve;
import akin.engine.kernel.Prefetcher;
import akin.engine.search.BoundCursor;
import akin.engine.search.MinHeap;
import akin.engine.search.Work;
import java.util.Arrays;

/** Runs one query through the stages of a {@link FilterIndex}, which has the proof. */
final class FilterCursor implements BoundCursor {
  /** Steps start small and double, as the cutoff falls fastest at the start. */
  private static final int MAX_BLOCKS_PER_STEP = 32;

  /** The 16-bit total at which tables put the limit of an ordinary row. */
  private static final double USUAL_LIMIT = 48_000;

  /** Tables are rebuilt once the cutoff has fallen so far that this limit would be too coarse. */
  private static final double COARSE_LIMIT = 12_000;

  private final FilterIndex index;
  private final Projection query;
  private final Work work;
  private final BlockQueue queue;
  private final NibbleSieve sieve;
  private final Prefetcher prefetcher = new Prefetcher();

  /** Covers the rounding in a float sum of squares. */
  private final double shrink;

  private long[] survivors = new long[2 * ROWS];
  private float[] squares = new float[2 * ROWS];
  private int blocksPerStep = 2;
  private double cutoff = Double.POSITIVE_INFINITY;

  /** The cutoff in the basis's coordinates, slack included. */
  private double reach = Double.POSITIVE_INFINITY;

  private double tableScale;

  FilterCursor(FilterIndex index, Projection query, Work work) {
    this.index = index;
    this.query = query;
    this.work = work;
    this.queue = new BlockQueue(query.coordinates(), index.boxes, Math.ceilDiv(index.rows, ROWS));
    this.sieve = new NibbleSieve(query.coordinates(), index.levels);
    this.shrink = 1 - (index.width() + 16) * 0x1p-23;
    work.siftedBytes += index.boxes.byteSize();
  }

  @Override
  public double lowerBound() {
    return bound(queue.leastAhead(), 0);
  }

  @Override
  public void advance(double cutoff, MinHeap candidates) {
    if (cutoff < this.cutoff) {
      lowerCutoff(cutoff);
    }
    int count = 0;
    double squaredReach = reach * reach / (shrink * shrink);
    for (int i = 0, block; i < blocksPerStep && (block = queue.poll(squaredReach)) >= 0; i++) {
      count = sift(block, count);
    }
    blocksPerStep = Math.min(MAX_BLOCKS_PER_STEP, 2 * blocksPerStep);
    work.siftedBytes += sieve.takeBytesRead();
    work.siftedRows += count;
    boundSurvivors(count, candidates);
  }

  private void lowerCutoff(double cutoff) {
    this.cutoff = cutoff;
    reach = index.basis.gain() * index.distance.toMetric(cutoff) + query.slack();
    if (!prunes()) {
      return;
    }
    double usual = squaredLimit(LEVELS / 2);
    if (tableScale * usual < COARSE_LIMIT) {
      tableScale = USUAL_LIMIT / usual;
      sieve.setScale(tableScale);
    }
    for (int errorClass = 0; errorClass < LEVELS; errorClass++) {
      sieve.setLimit(errorClass, tableScale * squaredLimit(errorClass));
    }
  }

  /** No two points of a basis lie further apart than a float can tell. */
  private boolean prunes() {
    return reach + index.errorOfClass[LEVELS / 2] < Float.MAX_VALUE;
  }

  private double squaredLimit(int errorClass) {
    double limit = (reach + index.errorOfClass[errorClass]) / shrink;
    return limit * limit;
  }

  /** Appends the offsets of the 8-bit codes of the block's survivors. */
  private int sift(int block, int count) {
    if (survivors.length < count + ROWS) {
      survivors = Arrays.copyOf(survivors, 2 * survivors.length);
      squares = new float[survivors.length];
    }
    long start = (long) block * index.layout.bytes();
    long alive = -1L >>> (ROWS - Math.min(ROWS, index.rows - block * ROWS));
    if (prunes()) {
      alive &= sieve.sift(index.blocks, start);
    }
    for (; alive != 0; alive &= alive - 1) {
      survivors[count++] = start + index.layout.codesOffset(Long.numberOfTrailingZeros(alive));
    }
    return count;
  }

  private void boundSurvivors(int count, MinHeap candidates) {
    prefetcher.touch(index.blocks, survivors, count, index.layout.rowBytes());
    ByteCodeKernel.squaredDistances(
        query.coordinates(), index.steps, index.blocks, survivors, count, squares);
    for (int i = 0; i < count; i++) {
      float error = index.blocks.get(FLOAT, survivors[i] + index.layout.errorOffset());
      double limit = reach + error;
      if (squares[i] * shrink * shrink <= limit * limit) {
        candidates.add(
            bound(squares[i], error),
            index.blocks.get(INT, survivors[i] + index.layout.rowOffset()));
      }
    }
  }

  private double bound(float squared, float error) {
    double gap = Math.sqrt(squared) * shrink - error - query.slack();
    return gap > 0 ? index.distance.fromMetric(gap / index.basis.gain()) : 0;
  }
}
