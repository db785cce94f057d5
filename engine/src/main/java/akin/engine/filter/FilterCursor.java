package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.ABSENT;
import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.kernel.ByteCodeKernel;
import akin.engine.kernel.NibbleColumns;
import akin.engine.kernel.NibbleSieve;
import akin.engine.search.BoundCursor;
import akin.engine.search.MinHeap;
import akin.engine.search.Share;
import akin.engine.search.Work;
import org.jspecify.annotations.Nullable;

/** Runs one query through the stages of a {@link FilterIndex}, which has the proof. */
final class FilterCursor implements BoundCursor {
  private static final int EXTRA = Integer.getInteger("extra", 22);

  private final FilterIndex index;
  private final CodedQuery query;
  private final @Nullable Shortcuts shortcuts;
  private final Workspace workspace;
  private final Work work;
  private final BlockWalk walk;
  private final int wanted;

  /**
   * The slots of rows that have passed the sieve, under their gaps. Those that do not look like
   * neighbours wait for the final cutoff, which rules out most of them.
   */
  private final MinHeap survivors = new MinHeap();

  private int nextStray;

  FilterCursor(
      FilterIndex index,
      FilterQuery query,
      int wanted,
      Share share,
      @Nullable Shortcuts shortcuts,
      Work work) {
    this.index = index;
    this.query = query.in(index.basis);
    this.shortcuts = shortcuts;
    this.workspace = query.workspace;
    this.work = work;
    this.wanted = wanted;
    this.walk = new BlockWalk(index, this.query, wanted, share, shortcuts, workspace, work);
    this.nextStray = share.isFirst() ? 0 : index.strays.length;
  }

  /**
   * Until the end, nothing is known: in many dimensions, some box nearly always holds the query.
   */
  @Override
  public double lowerBound() {
    return walk.isFinished() && survivors.isEmpty() && nextStray == index.strays.length
        ? Double.POSITIVE_INFINITY
        : query.bound(0);
  }

  @Override
  public long progress() {
    return walk.progress();
  }

  @Override
  public void advance(double cutoff, MinHeap candidates) {
    query.setCutoff(cutoff);
    if (!survivors.isEmpty() && survivors.lowestKey() <= query.promisingGap()) {
      bound(takePromising(), candidates);
    } else if (walk.isFinished() && !survivors.isEmpty()) {
      bound(takeAny(), candidates);
    } else if (walk.isFinished()) {
      int count = Math.min(workspace.slots.length, index.strays.length - nextStray);
      System.arraycopy(index.strays, nextStray, workspace.slots, 0, count);
      nextStray += count;
      bound(count, candidates);
    } else if (query.prunes()) {
      sift(walk.next());
      workspace.sieve.takeSurvivors(this::addSurvivor);
    } else {
      for (int i = walk.next() - 1; i >= 0; i--) {
        bound(listRows(workspace.blocks[i]), candidates);
      }
    }
  }

  private void addSurvivor(int slot, int budget) {
    survivors.add(query.gapOfSifted(index.blocks.nibbles().classOf(slot), budget), slot);
  }

  private int takePromising() {
    int limit = Math.min(workspace.slots.length, wanted + EXTRA);
    int count = 0;
    while (count < limit && !survivors.isEmpty() && survivors.lowestKey() <= query.promisingGap()) {
      workspace.slots[count++] = survivors.removeLowest();
    }
    return count;
  }

  private int takeAny() {
    double likely =
        shortcuts == null
            ? query.reach()
            : Math.min(query.reach(), query.usualGap(shortcuts.lastShare()));
    int count = 0;
    while (count < workspace.slots.length && !survivors.isEmpty()) {
      double gap = survivors.anyKey();
      workspace.slots[count] = survivors.removeAny();
      if (gap <= likely) {
        count++;
      } else if (gap <= query.reach()) {
        work.skip(query.bound(gap));
      }
    }
    return count;
  }

  private int listRows(int block) {
    int count = 0;
    for (int slot = block * BLOCK; slot < (block + 1) * BLOCK; slot++) {
      if (index.blocks.nibbles().classOf(slot) != ABSENT) {
        workspace.slots[count++] = slot;
      }
    }
    return count;
  }

  private void sift(int blocks) {
    NibbleSieve sieve = workspace.sieve;
    NibbleColumns nibbles = index.blocks.nibbles();
    sieve.start(nibbles, workspace.blocks, blocks, query.allowances);
    int stages = query.rowTables.stages();
    int highestFloor = 0;
    for (int stage = 0; stage < stages && sieve.bytesAhead() > 0; stage++) {
      int floor = shortcuts == null ? 0 : shortcuts.floor(stage, query.usualBudget());
      highestFloor = Math.max(highestFloor, floor);
      work.siftedBytes += sieve.bytesAhead();
      sieve.pass(nibbles, query.rowTables, stage, floor);
    }
    if (highestFloor > 0) {
      work.skip(query.bound(query.gapOfDead(highestFloor)));
    }
  }

  /** Bounds the rows in the workspace's slots by their records. */
  private void bound(int count, MinHeap candidates) {
    RowCodes records = index.records;
    int[] slots = workspace.slots;
    for (int i = 0; i < count; i++) {
      workspace.offsets[i] = records.offset(slots[i]);
    }
    workspace.prefetcher.touch(records.bytes(), workspace.offsets, count, records.recordBytes());
    ByteCodeKernel.squaredDistances(
        query.point,
        index.basis.codebook().steps,
        records.bytes(),
        workspace.offsets,
        count,
        workspace.squares);
    work.siftedRows += count;
    double likely =
        shortcuts == null ? Double.POSITIVE_INFINITY : shortcuts.recordGap(query.reach());
    for (int i = 0; i < count; i++) {
      double gap = query.gap(workspace.squares[i], records.error(slots[i]));
      if (gap <= query.reach()) {
        if (gap > likely) {
          work.skip(query.bound(gap));
        } else {
          candidates.add(query.bound(gap), records.row(slots[i]));
        }
      }
    }
  }
}
