package akin.engine.store;

import akin.engine.distance.Bound;
import akin.engine.distance.Cascade;
import akin.engine.distance.Distance;
import akin.engine.distance.Probe;
import akin.engine.search.Account;
import akin.engine.search.BoundCursor;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.search.RefiningCursor;
import akin.engine.search.Work;
import akin.engine.sketch.LowestFirst;
import akin.engine.sketch.RowBounds;
import akin.engine.value.Values;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Multi-step search over some rows: a sketch if there is one, a probe's bounds, true distances. */
final class Refinement {
  /** Cheap rows are refined up to this many together, so that their cache misses overlap. */
  static final int LARGEST_BLOCK = 10;

  /** A block that costs more than this would waste more on needless distances than it saves. */
  private static final double BLOCK_NANOS = 1000;

  /** Bounds that are computed from the rows are filled in steps of about this cost. */
  private static final double PIECE_NANOS = 1e6;

  private final Values values;
  private final List<Bound> bounds;
  private final Refiner refiner;
  private final Work work;
  private final int block;

  Refinement(Values values, Distance distance, Probe probe, Refiner refiner, Work work) {
    this.values = values;
    this.bounds = probe.bounds();
    this.refiner = refiner;
    this.work = work;
    this.block = blockFor(distance.cost(values));
  }

  static int blockFor(double cost) {
    return Math.clamp((long) (BLOCK_NANOS / cost), 1, LARGEST_BLOCK);
  }

  /** Names the stages of {@link #behind} a sketch, or with null, those of {@link #alone}. */
  void describe(Account account, @Nullable String sketch) {
    List<String> names = new ArrayList<>(Lists.transform(bounds, Bound::name));
    if (sketch != null) {
      names.addFirst(sketch);
    }
    for (int i = 0; i < names.size() - 1; i++) {
      int next = i;
      account.addStage(names.get(i), () -> next < work.bounded.length ? work.bounded[next] : 0);
    }
    if (!names.isEmpty()) {
      account.addLastStage(names.getLast());
    }
  }

  RankingCursor behind(RowBounds sketch, int wanted) {
    return refine(sketch.open(values.rows(), wanted, work), bounds);
  }

  /** Lets the probe's first bound stand in for a sketch, on the listed rows or on all. */
  RankingCursor alone(int @Nullable [] listed, int wanted) {
    int count = listed == null ? values.rows() : listed.length;
    work.rejected += values.rows() - count;
    int piece =
        Math.clamp(
            (long) (PIECE_NANOS / (bounds.isEmpty() ? 1 : bounds.getFirst().cost())), 1, count + 1);
    List<Consumer<float[]>> pieces = new ArrayList<>();
    pieces.add(all -> Arrays.fill(all, Float.POSITIVE_INFINITY));
    for (int start = 0; start < count; start += piece) {
      int from = start;
      pieces.add(all -> fill(all, listed, from, Math.min(count, from + piece)));
    }
    BoundCursor first = new LowestFirst(values.rows(), wanted, pieces);
    return refine(first, bounds.subList(Math.min(1, bounds.size()), bounds.size()));
  }

  private void fill(float[] all, int @Nullable [] listed, int from, int to) {
    for (int i = from; i < to; i++) {
      int row = listed == null ? i : listed[i];
      if (refiner.isLive(row)) {
        all[row] = firstBound(bounds, values, row);
      }
    }
  }

  /** Returns a row's first bound as a float, rounded down. */
  static float firstBound(List<Bound> bounds, Values values, int row) {
    return bounds.isEmpty()
        ? Float.NEGATIVE_INFINITY
        : Math.nextDown(
            (float) bounds.getFirst().measure().of(values, row, Double.POSITIVE_INFINITY));
  }

  private RankingCursor refine(BoundCursor first, List<Bound> further) {
    BoundCursor last =
        further.isEmpty()
            ? first
            : new Cascade(first, further, values, refiner::isLive, block, work);
    return new RefiningCursor(last, refiner, work, block);
  }
}
