package akin.engine.store;

import static java.util.Objects.requireNonNull;

import akin.engine.search.Cutoff;
import akin.engine.search.Details;
import akin.engine.search.NeighborBlock;
import akin.engine.search.Refiner;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/**
 * Turns the rows of a column into neighbours. An item of several parts is yielded once, when the
 * first of them turns up within the cutoff, and at the distance of the nearest.
 */
final class ColumnRefiner implements Refiner {
  /*
   * The cursor's bound holds for that distance: had the nearest part come earlier, it would have
   * yielded the item, or lain beyond the cutoff with all the others.
   */
  private final Column column;
  private final RowMeter meter;
  private final Admission admission;
  private final RoaringBitmap yielded = new RoaringBitmap();

  ColumnRefiner(RowMeter meter, Admission admission) {
    this.column = meter.column;
    this.meter = meter;
    this.admission = admission;
  }

  @Override
  public boolean isLive(int row) {
    return !(column.hasParts() && yielded.contains(column.owner(row)))
        && (admission.admitsAll() || admission.admits(column.owner(row)));
  }

  @Override
  public double cost() {
    return column.distance().cost(column.values());
  }

  @Override
  public void prefetch(int[] rows, int count) {
    meter.prefetch(rows, count);
  }

  @Override
  public double distance(int row, double limit) {
    return meter.distance(row, limit);
  }

  @Override
  public void emit(int row, double distance, Cutoff cutoff, NeighborBlock out) {
    if (!column.hasParts()) {
      emitItem(row, distance, cutoff, out);
    } else if (cutoff.admits(distance) && yielded.checkedAdd(column.owner(row))) {
      RowMeter.Nearest nearest = requireNonNull(meter.nearest(column.owner(row), distance));
      emitItem(nearest.row(), nearest.distance(), cutoff, out);
    }
  }

  private void emitItem(int row, double distance, Cutoff cutoff, NeighborBlock out) {
    if (admission.mayWant(distance, cutoff)) {
      Details details =
          column.locators().length(row) > 0
              ? Details.of(List.of(column.match(row, distance)))
              : Details.NONE;
      admission.emit(column.owner(row), distance, details, cutoff, out);
    }
  }
}
