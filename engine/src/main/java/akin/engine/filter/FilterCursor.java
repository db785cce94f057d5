package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.ABSENT;
import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.kernel.NibbleColumns;
import akin.engine.kernel.NibbleSieve;
import akin.engine.search.BoundCursor;
import akin.engine.search.MinHeap;
import akin.engine.search.Share;
import akin.engine.search.Tolerance;
import akin.engine.search.Work;
import org.jspecify.annotations.Nullable;

/** Runs one query through the stages of a {@link FilterIndex}, which has the proof. */
final class FilterCursor implements BoundCursor {
  /** Records cost little beside true distances, so a step reads this many more than are wanted. */
  private static final int SPARE_RECORDS = 22;

  private final FilterIndex index;
  private final CodedQuery query;

  /** The neighbours that this index is expected to add. */
  private final int wanted;

  private final Shortcuts shortcuts;
  private final Workspace workspace;
  private final Work work;
  private final BlockWalk walk;

  /** For each block, a bit for each row that is wanted; null if all are. */
  private final long @Nullable [] mask;

  /** Slots that have passed the sieve. */
  private final Shortlist sifted = new Shortlist();

  /** Rows whose records are within reach. */
  private final Shortlist measured = new Shortlist();

  private @Nullable Seat seat;
  private int nextStray;

  FilterCursor(
      FilterIndex index,
      FilterQuery query,
      int wanted,
      Share share,
      Shortcuts shortcuts,
      long @Nullable [] mask,
      Work work) {
    this.mask = mask;
    this.index = index;
    this.query = query.in(index.basis);
    double portion = query.portionIn(index);
    this.wanted = (int) Math.ceil(wanted * portion);
    this.shortcuts = shortcuts;
    this.workspace = query.batch.workspace;
    this.work = work;
    this.walk =
        new BlockWalk(index, this.query, wanted, portion, share, shortcuts, workspace, work);
    this.nextStray = share.isFirst() ? 0 : index.strays.length;
    // An approximate answer should not depend on the company that its query had.
    if (work.tolerance.equals(Tolerance.EXACT)) {
      seat = query.batch.seat(index, this.query, walk, wanted);
    }
  }

  /**
   * Until the end, nothing is known: in many dimensions, some box nearly always holds the query.
   */
  @Override
  public double lowerBound() {
    return isSifted() && sifted.isEmpty() && measured.isEmpty()
        ? Double.POSITIVE_INFINITY
        : query.bound(0);
  }

  private boolean isSifted() {
    return walk.isFinished() && nextStray == index.strays.length;
  }

  @Override
  public long progress() {
    return walk.progress();
  }

  /** Takes the step that is likeliest to lower the cutoff. */
  @Override
  public void advance(double cutoff, MinHeap candidates) {
    query.setCutoff(cutoff);
    int[] taken = workspace.positions;
    double promise = query.squaredReach();
    if (measured.hasPromising(promise)) {
      offer(measured.takePromising(promise, Math.min(taken.length, wanted), taken), candidates);
    } else if (measured.isOverdue() || (isSifted() && sifted.isEmpty())) {
      offer(measured.takeRest(query, shortcuts.likelyRecord(query), work, taken), candidates);
    } else if (sifted.hasPromising(promise)) {
      measureSifted(
          sifted.takePromising(promise, Math.min(taken.length, wanted + SPARE_RECORDS), taken));
    } else if (sifted.isOverdue() || isSifted()) {
      measureSifted(sifted.takeRest(query, shortcuts.likelySifted(query), work, taken));
    } else if (walk.isFinished()) {
      int count = Math.min(workspace.slots.length, index.strays.length - nextStray);
      System.arraycopy(index.strays, nextStray, workspace.slots, 0, count);
      nextStray += count;
      // No trial says how far a stray's codes are off, so it is never held back.
      measure(count, false);
    } else if (query.prunes()) {
      if (seat == null || !seat.step(work, this::addSwept)) {
        sift(walk.next(seat != null && seat.gains()));
      }
      if (seat != null && walk.isFinished()) {
        seat.leave();
        seat = null;
      }
    } else {
      for (int i = walk.next(false) - 1; i >= 0; i--) {
        measure(listRows(workspace.blocks[i]), true);
      }
    }
  }

  private boolean isWanted(int slot) {
    return (mask == null || (mask[slot / BLOCK] >>> (slot % BLOCK) & 1) != 0)
        && index.blocks.nibbles().classOf(slot) != ABSENT;
  }

  private int listRows(int block) {
    int count = 0;
    for (int slot = block * BLOCK; slot < (block + 1) * BLOCK; slot++) {
      if (isWanted(slot)) {
        workspace.slots[count++] = slot;
      }
    }
    return count;
  }

  private void addSwept(int slot, float estimate, float squared, float error) {
    if (isWanted(slot)) {
      sifted.add(slot, estimate, squared, error, query.squaredReach());
    }
  }

  private void sift(int blocks) {
    NibbleSieve sieve = workspace.sieve;
    NibbleColumns nibbles = index.blocks.nibbles();
    sieve.start(nibbles, workspace.blocks, blocks, query.allowances);
    if (mask != null) {
      sieve.keepOnly(mask);
    }
    int highestFloor = 0;
    for (int stage = 0; stage < query.rowTables.stages() && sieve.bytesAhead() > 0; stage++) {
      int floor = shortcuts.floor(stage, query);
      highestFloor = Math.max(highestFloor, floor);
      work.siftedBytes += sieve.bytesAhead();
      sieve.pass(nibbles, query.rowTables, stage, floor);
    }
    if (highestFloor > 0) {
      work.skip(query.bound(query.gapOfDead(highestFloor)));
    }
    sieve.takeSurvivors(this::addSifted);
  }

  private void addSifted(int slot, int budget) {
    int rowClass = index.blocks.nibbles().classOf(slot);
    float squared = query.spent(rowClass, budget);
    sifted.add(
        slot,
        squared + query.residual,
        squared,
        index.basis.codebook().errorOfClass[rowClass],
        query.squaredReach());
  }

  private void measureSifted(int count) {
    for (int i = 0; i < count; i++) {
      workspace.slots[i] = sifted.row(workspace.positions[i]);
    }
    measure(count, true);
  }

  /** Reads the records of the workspace's slots. */
  private void measure(int count, boolean estimable) {
    RowCodes records = index.records;
    int[] slots = workspace.slots;
    records.measure(query, count, workspace);
    work.siftedRows += count;
    for (int i = 0; i < count; i++) {
      float squared = workspace.squares[i];
      float error = records.error(slots[i]);
      if (query.reaches(squared, error)) {
        float unseen = query.unseen(records.residual(slots[i]), error);
        measured.add(
            records.row(slots[i]),
            estimable ? squared + shortcuts.unseenShare() * unseen : 0,
            squared,
            error,
            query.squaredReach());
      }
    }
  }

  private void offer(int count, MinHeap candidates) {
    for (int i = 0; i < count; i++) {
      int position = workspace.positions[i];
      candidates.add(query.bound(measured.gap(position, query)), measured.row(position));
    }
  }
}
