package akin.engine.store;

import akin.engine.distance.Bound;
import akin.engine.distance.Probe;
import akin.engine.kernel.Prefetcher;
import akin.engine.search.Refiner;
import akin.engine.search.Work;
import akin.engine.value.Values;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures the rows of a column from one example, and counts what that takes. */
final class RowMeter {
  /** The nearest of an item's rows. */
  record Nearest(int row, double distance) {}

  final Column column;
  private final Probe probe;
  private final Work work;
  private final Prefetcher prefetcher = new Prefetcher();

  RowMeter(Column column, Probe probe, Work work) {
    this.column = column;
    this.probe = probe;
    this.work = work;
  }

  /** See {@link Probe#distanceWithin}. */
  double distance(int row, double limit) {
    work.distances++;
    return probe.distanceWithin(column.values(), row, limit);
  }

  /** Returns an item's first nearest row, or null if it has none within the limit. */
  @Nullable Nearest nearest(int ordinal, double limit) {
    Nearest best = null;
    for (int row = column.firstRow(ordinal); column.owns(ordinal, row); row++) {
      double wanted = best == null ? limit : best.distance();
      double distance = passesBounds(row, wanted) ? distance(row, wanted) : Double.NaN;
      if (best == null ? distance <= wanted : distance < wanted) {
        best = new Nearest(row, distance);
      }
    }
    return best;
  }

  private boolean passesBounds(int row, double limit) {
    for (Bound bound : limit < Double.POSITIVE_INFINITY ? probe.bounds() : List.<Bound>of()) {
      if (bound.measure().of(column.values(), row, limit) > limit) {
        return false;
      }
    }
    return true;
  }

  /** See {@link Refiner#prefetch}. */
  void prefetch(int[] rows, int count) {
    Values values = column.values();
    if (count > 1 && values.width() > 0) {
      prefetch(column.owners(), Integer.BYTES, rows, count);
      prefetch(values.data(), values.width(), rows, count);
    }
  }

  private void prefetch(MemorySegment table, int rowBytes, int[] rows, int count) {
    long[] offsets = new long[count];
    for (int i = 0; i < count; i++) {
      offsets[i] = (long) rowBytes * rows[i];
    }
    prefetcher.touch(table, offsets, count, rowBytes);
  }
}
