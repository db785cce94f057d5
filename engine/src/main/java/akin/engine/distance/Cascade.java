package akin.engine.distance;

import akin.engine.search.BoundCursor;
import akin.engine.search.MinHeap;
import akin.engine.search.Work;
import akin.engine.value.Values;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Takes the rows of a filter through a probe's further bounds, always working on the lowest. */
public final class Cascade implements BoundCursor {
  /*
   * A row waits under its best bound so far, and gets the next only once nothing else is lower. So rows
   * leave in the order of their last bound, as SK98 needs, and no bound is computed that the final
   * cutoff would have spared.
   */
  private static final int STEP = 64;

  private final BoundCursor filter;
  private final List<Bound> bounds;
  private final Values values;
  private final IntPredicate live;
  private final int block;
  private final Work work;

  /** The rows that have passed so many bounds. */
  private final MinHeap[] waiting;

  /** Yields up to {@code block} live rows in a step. */
  public Cascade(
      BoundCursor filter,
      List<Bound> bounds,
      Values values,
      IntPredicate live,
      int block,
      Work work) {
    this.filter = filter;
    this.bounds = bounds;
    this.values = values;
    this.live = live;
    this.block = block;
    this.work = work;
    this.waiting = Stream.generate(MinHeap::new).limit(bounds.size() + 1).toArray(MinHeap[]::new);
    work.makeRoomForBounds(bounds.size());
  }

  @Override
  public double lowerBound() {
    return Math.min(filter.lowerBound(), waiting[lowestStage()].lowestKey());
  }

  @Override
  public long progress() {
    return filter.progress();
  }

  private int lowestStage() {
    int lowest = 0;
    for (int stage = 1; stage < waiting.length; stage++) {
      lowest = waiting[stage].lowestKey() <= waiting[lowest].lowestKey() ? stage : lowest;
    }
    return lowest;
  }

  @Override
  public void advance(double cutoff, MinHeap candidates) {
    for (int i = 0, yielded = 0; i < STEP && yielded < block; i++) {
      int stage = lowestStage();
      double bound = waiting[stage].lowestKey();
      // A filter that sweeps has no order, and needs a cutoff more than we need its next rows.
      if (waiting[stage].isEmpty()
          || bound > cutoff
          || (filter.lowerBound() < bound && filter.progress() == 0)) {
        if (i == 0) {
          filter.advance(cutoff, waiting[0]);
        }
        return;
      }
      int row = waiting[stage].removeLowest();
      if (stage == bounds.size()) {
        candidates.add(bound, row);
        yielded++;
      } else if (stage > 0 || live.test(row)) {
        tighten(stage, row, bound, cutoff);
      }
    }
  }

  private void tighten(int stage, int row, double before, double cutoff) {
    Bound next = bounds.get(stage);
    work.bounded[stage]++;
    work.boundNanos += next.cost();
    double bound = Math.max(before, next.measure().of(values, row, cutoff));
    if (bound <= cutoff) {
      waiting[stage + 1].add(bound, row);
    }
  }
}
