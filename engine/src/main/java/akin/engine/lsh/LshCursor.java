package akin.engine.lsh;

import akin.engine.lsh.Probes.Probe;
import akin.engine.search.Cutoff;
import akin.engine.search.MinHeap;
import akin.engine.search.NeighborBlock;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.search.Work;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Refines the rows of bucket after bucket, until the target recall is met. Where probing does not
 * get there, as when too few hits turn up, it goes on to scan the rows that are left.
 */
final class LshCursor implements RankingCursor {
  /** A step reads up to this many buckets, and refines up to this many rows. */
  private static final int STEP = 64;

  /** A probe costs as much as scanning this many rows. */
  private static final int ROWS_PER_PROBE = 4;

  /** Bounds a query's memory. */
  private static final int MAX_PROBES = 1 << 16;

  private final LshIndex index;
  private final Refiner refiner;
  private final Work work;
  private final Probes probes;
  private final Coverage coverage;
  private final BitSet seen;
  private final int[] block = new int[STEP];

  /**
   * Measured rows, to be yielded nearest first and one a step. Yielding an item measures all its
   * parts, so the cutoff should fall in between.
   */
  private final MinHeap measured = new MinHeap();

  private int[] candidates = new int[STEP];
  private int waiting;
  private int probesLeft;
  private int nextToScan;
  private boolean finished;

  LshCursor(LshIndex index, float[] projections, Refiner refiner, Work work) {
    this.index = index;
    this.refiner = refiner;
    this.work = work;
    this.probes = new Probes(index.hasher, projections);
    this.coverage = new Coverage(index.hasher, projections);
    this.seen = new BitSet(index.rows);
    this.probesLeft =
        work.tolerance.recall() < 1 ? Math.min(MAX_PROBES, index.rows / ROWS_PER_PROBE) : 0;
  }

  @Override
  public double lowerBound() {
    return finished ? Double.POSITIVE_INFINITY : 0;
  }

  @Override
  public void advance(Cutoff cutoff, NeighborBlock out) {
    if (waiting > 0) {
      measure(cutoff);
    } else if (!measured.isEmpty()) {
      yieldNearest(cutoff, out);
    } else if (nextToScan == index.rows) {
      finished = true;
    } else if (coverage.at(cutoff.distance()) >= work.tolerance.recall()) {
      work.skip(0);
      finished = true;
    } else if (probesLeft > 0) {
      probe();
    } else {
      for (int end = Math.min(index.rows, nextToScan + STEP); nextToScan < end; nextToScan++) {
        offer(nextToScan);
      }
    }
  }

  private void probe() {
    for (int i = 0; i < STEP && waiting < STEP && probesLeft > 0; i++, probesLeft--) {
      Probe probe = probes.next();
      if (probe != null) {
        index.tables.get(probe.table()).forEachRow(probe.key(), this::offer);
        coverage.add(probe);
      }
    }
  }

  private void offer(int row) {
    if (!seen.get(row) && refiner.isLive(row)) {
      seen.set(row);
      if (waiting == candidates.length) {
        candidates = Arrays.copyOf(candidates, 2 * waiting);
      }
      candidates[waiting++] = row;
    }
  }

  private void measure(Cutoff cutoff) {
    int count = Math.min(STEP, waiting);
    waiting -= count;
    System.arraycopy(candidates, waiting, block, 0, count);
    refiner.prefetch(block, count);
    for (int i = 0; i < count; i++) {
      double distance = refiner.distance(block[i], cutoff.distance());
      if (cutoff.admits(distance)) {
        measured.add(distance, block[i]);
      }
    }
  }

  private void yieldNearest(Cutoff cutoff, NeighborBlock out) {
    double distance = measured.lowestKey();
    if (cutoff.admits(distance)) {
      refiner.emit(measured.removeLowest(), distance, cutoff, out);
    } else {
      measured.clear();
    }
  }
}
