package akin.engine.filter;

import static akin.engine.filter.Blocks.TILE;
import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.kernel.Boxes;
import akin.engine.kernel.Layouts;
import akin.engine.search.Share;
import akin.engine.search.Work;
import java.util.Arrays;

/**
 * Lists the blocks whose boxes a query reaches. A few waves of the closest blocks come first, for a
 * good cutoff soon. The last wave sweeps up the rest as they lie in memory. Scattered blocks cost
 * twice as much, so the indexes of a query divide each early wave among them.
 */
final class BlockWalk {
  private static final int WAVES = 4;
  private static final int GROWTH = 5;
  private static final int FIRST = 1;

  /**
   * The most codes in a step. Few blocks are read to their end, and what is read should stay in the
   * cache for the other queries of a batch.
   */
  private static final int STEP_BYTES = 2 << 20;

  private final FilterIndex index;
  private final CodedQuery query;
  private final Shortcuts shortcuts;
  private final Workspace workspace;
  private final Work work;
  private final Closeness closeness;
  private final int blockBytes;
  private final float[] tileGaps;

  /** For each tile, a bit for each block that is still to be listed or ruled out. */
  private final long[] open;

  private int wavesLeft = WAVES;
  private double waveQuota;
  private int waveSize;
  private int waveScore;
  private int tile;

  /** The block that the last wave was moved on to. */
  private int landing;

  private boolean skipping;

  BlockWalk(
      FilterIndex index,
      CodedQuery query,
      int wanted,
      double portion,
      Share share,
      Shortcuts shortcuts,
      Workspace workspace,
      Work work) {
    this.index = index;
    this.query = query;
    this.shortcuts = shortcuts;
    this.workspace = workspace;
    this.work = work;
    closeness = new Closeness(index, query, share, workspace);
    blockBytes = BLOCK * index.basis.codebook().sievedWidth / 2;
    open = new long[Math.ceilDiv(index.blockCount(), TILE)];
    for (int i = share.part(); i < open.length; i += share.parts()) {
      open[i] = -1L >>> (TILE - Math.min(TILE, index.blockCount() - i * TILE));
    }
    tileGaps = new float[Layouts.roundUp(open.length, Boxes.GROUP)];
    for (int first = 0; first < open.length; first += Boxes.GROUP) {
      measure(index.blocks.tileBoxes(), first / Boxes.GROUP);
      System.arraycopy(workspace.boxBounds, 0, tileGaps, first, Boxes.GROUP);
    }
    startWave(portion * (FIRST + Math.ceilDiv(2 * wanted, BLOCK)));
  }

  private void startWave(double quota) {
    waveQuota = quota;
    int size = (int) Math.ceil(quota);
    wavesLeft = size < index.blockCount() / 2 ? wavesLeft : 0;
    waveSize = wavesLeft > 0 ? size : Integer.MAX_VALUE;
    waveScore = wavesLeft > 0 ? closeness.reachedBy(size) : 0;
    tile = 0;
  }

  boolean isFinished() {
    return tile == open.length;
  }

  /** See {@link RankingCursor#progress}. */
  long progress() {
    return wavesLeft > 0 ? 0 : 1 + (long) position() * blockBytes;
  }

  /** Tells whether the last wave has begun. */
  boolean isSweeping() {
    return wavesLeft == 0;
  }

  /** Returns the block that this wave has come to. */
  int position() {
    return Math.max(tile * TILE, landing);
  }

  /** Tells whether a block is still to be listed or ruled out. */
  boolean isOpen(int block) {
    return (open[block / TILE] & (1L << (block % TILE))) != 0;
  }

  /** Moves the last wave on, past blocks that were sifted in another way. */
  void jumpTo(int block) {
    int next = block < index.blockCount() ? block / TILE : open.length;
    Arrays.fill(open, tile, next, 0);
    if (next < open.length) {
      open[next] &= -1L << (block % TILE);
    }
    tile = next;
    landing = block;
  }

  /**
   * Lists the next blocks in the workspace, and returns their number, which may be 0.
   *
   * @param sweepIsCheap whether the last wave will be shared, and so should come next
   */
  int next(boolean sweepIsCheap) {
    int limit =
        Math.clamp(Math.min(waveSize, STEP_BYTES / blockBytes), 1, Workspace.MAX_BLOCKS - TILE);
    int leastScore =
        shortcuts.applyTo(query) ? closeness.scoreWithin(shortcuts.lag() * query.usualLimit()) : 0;
    skipping |= leastScore > 0;
    int score = Math.max(waveScore, leastScore);
    int count = 0;
    for (; tile < open.length && count < limit; tile++) {
      if (tileGaps[tile] <= query.reach()) {
        count = visit(open[tile] & closeness.atLeast(tile, score), count);
      }
    }
    if (tile == open.length && wavesLeft > 0) {
      wavesLeft = waveScore > leastScore && !sweepIsCheap ? wavesLeft - 1 : 0;
      startWave(GROWTH * waveQuota);
    } else if (tile == open.length && skipping) {
      reportSkipped();
    }
    return count;
  }

  private int visit(long chosen, int count) {
    if (chosen != 0) {
      open[tile] &= ~chosen;
      for (long near = chosen & measure(index.blocks.blockBoxes(), tile);
          near != 0;
          near &= near - 1) {
        workspace.blocks[count++] = tile * TILE + Long.numberOfTrailingZeros(near);
      }
    }
    return count;
  }

  private long measure(Boxes boxes, int group) {
    work.siftedBytes += Boxes.GROUP_BYTES;
    float reach = Math.nextUp((float) query.reach());
    return boxes.measure(
        group, query.point, index.basis.codebook().steps, reach, workspace.boxBounds);
  }

  /** Bounds the blocks that are within reach and were never listed. */
  private void reportSkipped() {
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < open.length && least > 0; i++) {
      if (open[i] != 0 && tileGaps[i] <= Math.min(least, query.reach())) {
        for (long near = open[i] & measure(index.blocks.blockBoxes(), i);
            near != 0;
            near &= near - 1) {
          least = Math.min(least, workspace.boxBounds[Long.numberOfTrailingZeros(near)]);
        }
      }
    }
    if (least < Double.POSITIVE_INFINITY) {
      work.skip(query.bound(least));
    }
  }
}
