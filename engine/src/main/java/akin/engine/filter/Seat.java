package akin.engine.filter;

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

  private final SharedSweep sweep;
  private final CodedQuery query;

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
  private int[] slots = new int[0];
  private float[] measures = new float[0];
  private int count;

  Seat(SharedSweep sweep, CodedQuery query) {
    this.sweep = sweep;
    this.query = query;
    int width = query.codebook.steps.length;
    usualSquare = usualSquare(query, width);
    usualStart = usualSquare(query, NibbleTables.STAGE);
    rests = new float[width / WidthChooser.STEP + 1];
    float rest = query.residual;
    for (int j = width; j > 0; j--) {
      if (j % WidthChooser.STEP == 0) {
        rests[j / WidthChooser.STEP] = REST * rest;
      }
      rest += query.point[j - 1] * query.point[j - 1];
    }
  }

  private static double usualSquare(CodedQuery query, int width) {
    double sum = 0;
    for (int j = 0; j < width; j++) {
      sum += (double) query.point[j] * query.point[j] + query.codebook.meanSquares[j];
    }
    return sum;
  }

  /**
   * Tells whether the query gains by taking part, under its latest cutoff: an ordinary row is out
   * of reach, but outlives the boxes and the first pass of the query's own sieve.
   */
  boolean gains() {
    return query.prunes()
        && query.squaredReach() >= usualStart
        && query.squaredReach() < usualSquare;
  }

  /**
   * Hands over what is left of the stretch that holds a block, and returns the block after it; or 0
   * if the query must sift that block alone.
   */
  int siftAround(int block, Work work, Survivors survivors) {
    if (gains()) {
      sweep.reach(block);
    }
    if (block < start || block >= end) {
      return 0;
    }
    work.siftedBytes += bytes;
    for (int i = 0; i < count; i++) {
      survivors.add(slots[i], measures[3 * i], measures[3 * i + 1], measures[3 * i + 2]);
    }
    return end;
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

  /** Frees the query's place in the sieve. */
  void leave() {
    moved = null;
  }

  /** Ends a stretch of blocks, for which so many codes were read. */
  void finish(int start, int end, long bytes) {
    this.start = start;
    this.end = end;
    this.bytes = bytes;
  }
}
