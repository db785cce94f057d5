package akin.engine.distance.bits;

import static akin.engine.kernel.BitBlocks.BLOCK;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.file.Sections;
import akin.engine.kernel.BitBlocks;
import akin.engine.search.BoundCursor;
import akin.engine.search.MinHeap;
import akin.engine.search.Work;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/** Walks {@link Balls}: the nearest first, for a cutoff, and then the rest in memory order. */
final class BallCursor implements BoundCursor {
  private static final int SEEDS = 6;

  /** A step passes about this much, which the other queries of a batch then find in the cache. */
  private static final int STEP_BYTES = 256 << 10;

  /** A step also ends with so many finds, the nearest of which will lower the cutoff. */
  private static final int STEP_FINDS = 256;

  private final MemorySegment rows;
  private final MemorySegment codes;
  private final MemorySegment radii;
  private final MemorySegment starts;
  private final int[] query;
  private final long blockBytes;
  private final Work work;
  private final BitBlocks kernel = new BitBlocks();

  /** The distance to each ball's centre. */
  private final int[] distances;

  private final MinHeap seeds = new MinHeap();
  private final BitSet seeded = new BitSet();

  /** The balls that the sweep has reached. */
  private int swept;

  /** What is left of the ball in hand. */
  private int block;

  private int end;
  private int toCentre;

  BallCursor(Sections sections, int[] query, Work work) {
    this.rows = sections.get(Balls.ROWS);
    this.codes = sections.get(Balls.CODES);
    this.radii = sections.get(Balls.RADII);
    this.starts = sections.get(Balls.STARTS);
    this.query = query;
    this.blockBytes = BitBlocks.blockBytes(query.length);
    this.work = work;
    this.distances = new int[(int) (starts.byteSize() / Integer.BYTES) - 1];
    measureCentres(sections.get(Balls.CENTRES));
  }

  private void measureCentres(MemorySegment centres) {
    MinHeap farthestFirst = new MinHeap();
    for (int ball = 0; ball < distances.length; ball++) {
      if (ball % BLOCK == 0) {
        kernel.measure(centres, ball / BLOCK, query);
      }
      distances[ball] = kernel.distance(ball % BLOCK);
      if (ball < SEEDS || -distances[ball] > farthestFirst.lowestKey()) {
        farthestFirst.add(-distances[ball], ball);
        if (ball >= SEEDS) {
          farthestFirst.removeLowest();
        }
      }
    }
    while (!farthestFirst.isEmpty()) {
      int ball = farthestFirst.removeLowest();
      seeds.add(distances[ball], ball);
      seeded.set(ball);
    }
    work.siftedBytes += centres.byteSize();
  }

  @Override
  public double lowerBound() {
    return swept == distances.length && block == end ? Double.POSITIVE_INFINITY : 0;
  }

  @Override
  public long progress() {
    return swept == 0 ? 0 : 1 + block * blockBytes / STEP_BYTES * STEP_BYTES;
  }

  @Override
  public void advance(double cutoff, MinHeap candidates) {
    int limit = (int) cutoff;
    long start = progress();
    int finds = 0;
    for (long left = Math.ceilDiv(STEP_BYTES, blockBytes);
        left > 0 && finds < STEP_FINDS && progress() == start && (block < end || nextBall()); ) {
      int first = block;
      int last = (int) Math.min(end, first + left);
      int reach = firstBelow(toCentre - limit, first, last);
      int found = kernel.seek(codes, first, reach, query, limit);
      block = found < reach ? found + 1 : reach < last ? end : last;
      left -= block - first;
      work.siftedBytes += (Math.min(block, reach) - first) * blockBytes;
      finds += found < reach ? yieldWithin(found, limit, candidates) : 0;
    }
  }

  /** Returns the first of some blocks of a ball whose radius is below a value, or their end. */
  private int firstBelow(int radius, int from, int to) {
    if (radii.getAtIndex(INT, to - 1L) >= radius) {
      return to;
    }
    int low = from;
    for (int high = to - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      if (radii.getAtIndex(INT, middle) >= radius) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private int yieldWithin(int found, int limit, MinHeap candidates) {
    long within = kernel.within(limit);
    for (long near = within; near != 0; near &= near - 1) {
      int lane = Long.numberOfTrailingZeros(near);
      int row = rows.getAtIndex(INT, (long) found * BLOCK + lane);
      if (row >= 0) {
        candidates.add(kernel.distance(lane), row);
      }
    }
    return Long.bitCount(within);
  }

  private boolean nextBall() {
    int ball = seeds.isEmpty() ? seeded.nextClearBit(swept) : seeds.removeLowest();
    if (ball == distances.length || !seeded.get(ball)) {
      swept = Math.min(ball + 1, distances.length);
    }
    if (ball == distances.length) {
      return false;
    }
    block = starts.getAtIndex(INT, ball);
    end = starts.getAtIndex(INT, ball + 1L);
    toCentre = distances[ball];
    return true;
  }
}
