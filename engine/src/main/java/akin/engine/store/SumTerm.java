package akin.engine.store;

import static java.util.Objects.requireNonNull;

import akin.engine.distance.Bound;
import akin.engine.kernel.FloatScores;
import akin.engine.kernel.Layouts;
import akin.engine.search.Details;
import akin.engine.search.Work;
import akin.engine.sketch.Sketch;
import akin.engine.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One term of a weighted sum in one layer: a bound on each item's share, and the share itself. */
final class SumTerm {

  /** Keeps a sum of bounds finite. */
  private static final float LARGEST = 1e33f;

  final double factor;
  private final Column column;
  private final List<Target> targets;
  private final List<RowMeter> meters;
  private final Work work;
  private float @Nullable [] shares;

  SumTerm(Column column, List<Target> targets, double factor, Work work) {
    this.column = column;
    this.targets = targets;
    this.factor = factor;
    this.work = work;
    this.meters =
        targets.stream().map(target -> new RowMeter(column, target.probe(column), work)).toList();
  }

  double cost() {
    return targets.size() * targets.getFirst().distance(column).cost(column.values());
  }

  /** Returns a lower bound on an item's share. */
  double bound(int ordinal) {
    return shares != null
        ? shares[ordinal]
        : Math.min(0, targets.getFirst().distance(column).least() * factor * 2);
  }

  /**
   * Returns a step for each example, which bounds its share of each of so many items and adds that
   * to their sums. Those have so many addends in all.
   */
  Stream<Consumer<float[]>> bounding(int items, int addends) {
    // Covers the float roundings in a product, and in each addition.
    float slack = (addends + 8) * 0x1p-23f;
    return targets.stream().map(target -> sums -> addBounds(target, items, slack, sums));
  }

  private void addBounds(Target target, int items, float slack, float[] sums) {
    float[] bounds = byItem(rowBounds(target), items, sums.length);
    FloatScores.scaleDownAndAdd(bounds, (float) (factor / targets.size()), LARGEST, slack, sums);
    for (int i = 0; shares != null && i < bounds.length; i++) {
      bounds[i] += shares[i];
    }
    shares = bounds;
  }

  private float[] rowBounds(Target target) {
    Values values = column.values();
    float[] bounds = new float[Layouts.roundUp(values.rows(), Long.SIZE)];
    Indexes indexes = target.indexes(column);
    Sketch sketch = target.distance(column).sketch();
    if (indexes.filter() instanceof StoredFilter filter) {
      filter.over(values).bounds(target.filterQuery()).fill(bounds, work);
    } else if (sketch != null && indexes.sketches() != null) {
      indexes.sketches().bounds(sketch, target.value).fill(bounds, work);
    } else {
      List<Bound> own = target.probe(column).bounds();
      float least = Math.nextDown((float) target.distance(column).least());
      for (int row = 0; row < values.rows(); row++) {
        bounds[row] = Math.max(least, Refinement.firstBound(own, values, row));
      }
    }
    return bounds;
  }

  /** An item that lacks the feature gets a bound as large as any. */
  private float[] byItem(float[] rowBounds, int items, int room) {
    if (column.isOneToOne(items)) {
      return rowBounds;
    }
    float[] bounds = new float[room];
    Arrays.fill(bounds, Float.MAX_VALUE);
    for (int row = 0; row < column.values().rows(); row++) {
      int ordinal = column.owner(row);
      bounds[ordinal] = Math.min(bounds[ordinal], rowBounds[row]);
    }
    return bounds;
  }

  /** Fetches the rows of some of so many items, where that needs no search for them. */
  void prefetch(int[] ordinals, int count, int items) {
    if (column.isOneToOne(items)) {
      meters.getFirst().prefetch(ordinals, count);
    }
  }

  boolean isHeldBy(int ordinal, int items) {
    return column.isOneToOne(items) || column.owns(ordinal, column.firstRow(ordinal));
  }

  /**
   * Returns an item's distance in this feature, with the locator of the part nearest to any
   * example. May return null if the distance is above the limit.
   */
  Details.@Nullable Match measure(int ordinal, double limit) {
    RowMeter.Nearest best = null;
    double sum = 0;
    for (RowMeter meter : meters) {
      RowMeter.Nearest nearest =
          meter.nearest(ordinal, meters.size() == 1 ? limit : Double.POSITIVE_INFINITY);
      if (nearest == null) {
        return null;
      }
      sum += nearest.distance();
      best = best == null || nearest.distance() < best.distance() ? nearest : best;
    }
    return column.match(requireNonNull(best).row(), sum / meters.size());
  }
}
