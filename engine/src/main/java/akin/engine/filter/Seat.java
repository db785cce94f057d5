package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.kernel.NibbleTables;
import akin.engine.kernel.ProductSieve;
import akin.engine.search.Work;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A query's place in a {@link SharedSweep}, with the rows that its latest stretch has left. */
final class Seat {
  /** Takes a row; see {@link Shortlist#add}. */
  interface Survivors {
    void add(int slot, float estimate, float squared, float error);
  }

  /** A neighbour's square in the last coordinates, in multiples of the query's own. */
  private static final float REST = 1.5f;

  // A query whose sums overflow lets many far rows pass. It goes on alone once it has used up an
  // allowance: some rows for its first, loose cutoffs, some for each neighbour, and a share of
  // those sifted.
  private static final int FIRST_PASSES = 2000;
  private static final int PASSES_FOR_EACH = 50;
  private static final double USUAL_SHARE = 0.04;

  private final SharedSweep sweep;
  private final CodedQuery query;
  private final BlockWalk walk;

  /** The mean squared distance from the query to a row's codes. */
  final double usualSquare;

  /** The same over the first stage of coordinates. */
  private final double usualStart;

  /** For each step of the width, what the coordinates beyond it add to a neighbour's square. */
  private final float[] rests;

  private ProductSieve.@Nullable Query moved;
  private int start;
  private int end;
  private long bytes;
  private double allowance;
  private boolean handedOver;
  private int[] slots = new int[0];
  private float[] measures = new float[0];
  private int count;

  Seat(SharedSweep sweep, CodedQuery query, BlockWalk walk, int wanted) {
    this.walk = walk;
    allowance = FIRST_PASSES + (double) PASSES_FOR_EACH * wanted;
    this.sweep = sweep;
    this.query = query;
    int width = query.codebook.steps.length;
    usualSquare = query.usualSquare(width);
    usualStart = query.usualSquare(NibbleTables.STAGE);
    rests = new float[width / WidthChooser.STEP + 1];
    float rest = query.residual;
    for (int j = width; j > 0; j--) {
      if (j % WidthChooser.STEP == 0) {
        rests[j / WidthChooser.STEP] = REST * rest;
      }
      rest += query.point[j - 1] * query.point[j - 1];
    }
  }

  /**
   * Tells whether the query gains by taking part, under its latest cutoff: an ordinary row is out
   * of reach, but outlives the boxes and the first pass of the query's own sieve.
   */
  boolean gains() {
    return allowance > 0
        && sweep.hasEnoughSeats()
        && query.prunes()
        && query.squaredReach() >= usualStart
        && query.squaredReach() < usualSquare;
  }

  boolean hasReached(int block) {
    return (walk.isSweeping() ? walk.position() : 0) >= block;
  }

  /**
   * Takes one step in place of the walk, and tells whether it could. A stretch takes two: the walk
   * moves on only after its rows have lowered the cutoff, which the next stretch is sifted under.
   */
  boolean step(Work work, Survivors survivors) {
    if (!walk.isSweeping()) {
      return false;
    }
    if (gains()) {
      sweep.reach(walk.position());
    }
    if (walk.position() < start || walk.position() >= end) {
      return false;
    }
    if (handedOver) {
      walk.jumpTo(end);
      return true;
    }
    handedOver = true;
    work.siftedBytes += bytes;
    for (int i = 0; i < count; i++) {
      if (walk.isOpen(slots[i] / BLOCK)) {
        survivors.add(slots[i], measures[3 * i], measures[3 * i + 1], measures[3 * i + 2]);
      }
    }
    return true;
  }

  /** Begins a stretch in one lane of a sieve. */
  void take(ProductSieve sieve, int lane) {
    if (moved == null) {
      moved = sieve.new Query(query.point);
    }
    sieve.setQuery(lane, moved, query.reach());
    count = 0;
  }

  void add(int slot, float squared, float error, int width) {
    if (count == slots.length) {
      slots = Arrays.copyOf(slots, 2 * count + 64);
      measures = Arrays.copyOf(measures, 3 * slots.length);
    }
    measures[3 * count] = squared + rests[width / WidthChooser.STEP];
    measures[3 * count + 1] = squared;
    measures[3 * count + 2] = error;
    slots[count++] = slot;
  }

  void leave() {
    sweep.remove(this);
  }

  /** Ends a stretch of blocks, for which so many codes were read. */
  void finish(int start, int end, long bytes) {
    this.start = start;
    this.end = end;
    this.bytes = bytes;
    handedOver = false;
    allowance += USUAL_SHARE * BLOCK * (end - start) - count;
  }
}
