package akin.engine.store;

import akin.engine.distance.Probe;
import akin.engine.kernel.Prefetcher;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.engine.search.NeighborBlock;
import akin.engine.search.Refiner;
import akin.engine.search.Work;
import java.lang.foreign.MemorySegment;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Turns the rows of a column into neighbours. An id is read only for a row near enough to matter.
 */
final class ColumnRefiner implements Refiner {
  private final Column column;
  private final Probe probe;
  private final Work work;
  private final Prefetcher prefetcher = new Prefetcher();
  private final RoaringBitmap deleted;
  private final IntFunction<Id> ids;
  private final @Nullable Neighbor after;

  ColumnRefiner(
      Column column,
      VectorQuery query,
      RoaringBitmap deleted,
      IntFunction<Id> ids,
      @Nullable Neighbor after) {
    this.column = column;
    this.probe = query.probe(column.distance());
    this.work = query.work();
    this.deleted = deleted;
    this.ids = ids;
    this.after = after;
  }

  @Override
  public boolean isLive(int row) {
    return deleted.isEmpty() || !deleted.contains(column.owner(row));
  }

  @Override
  public void prefetch(int[] rows, int count) {
    prefetch(column.owners(), Integer.BYTES, rows, count);
    prefetch(column.vectors().data(), Float.BYTES * column.vectors().dimension(), rows, count);
  }

  private void prefetch(MemorySegment table, int rowBytes, int[] rows, int count) {
    long[] offsets = new long[count];
    for (int i = 0; i < count; i++) {
      offsets[i] = (long) rowBytes * rows[i];
    }
    prefetcher.touch(table, offsets, count, rowBytes);
  }

  @Override
  public double distance(int row) {
    work.distances++;
    return probe.distanceTo(column.vectors(), row);
  }

  @Override
  public void emit(int row, double distance, Cutoff cutoff, NeighborBlock out) {
    if (cutoff.admits(distance) && (after == null || distance >= after.distance())) {
      Neighbor neighbor = new Neighbor(distance, ids.apply(column.owner(row)));
      if (cutoff.admits(neighbor) && (after == null || neighbor.compareTo(after) > 0)) {
        out.add(neighbor);
      }
    }
  }
}
