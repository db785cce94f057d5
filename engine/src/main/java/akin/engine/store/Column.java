package akin.engine.store;

import static akin.engine.kernel.Layouts.INT;

import akin.engine.distance.Distance;
import akin.engine.search.Details;
import akin.engine.value.Values;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/**
 * One feature of the items of a segment or buffer: a row for each part. An item that lacks the
 * feature has none.
 *
 * @param owners for each row, the ordinal of its item, ascending
 * @param hasParts whether any item has several rows
 * @param choice the plan to use unless a query names one
 */
record Column(
    Distance distance,
    Values values,
    MemorySegment owners,
    Values locators,
    boolean hasParts,
    Indexes indexes,
    Planner.Choice choice) {
  int owner(int row) {
    return owners.getAtIndex(INT, row);
  }

  /** Tells whether each of so many items has the one row of its own number. */
  boolean isOneToOne(int items) {
    return !hasParts && values.rows() == items;
  }

  /** Returns the first row of an item or, if it has none, of a later one. */
  int firstRow(int ordinal) {
    if (!hasParts && ordinal < values.rows() && owner(ordinal) == ordinal) {
      return ordinal;
    }
    int low = 0;
    for (int high = values.rows(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (owner(middle) < ordinal) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Tells whether there is such a row, and it is the item's. */
  boolean owns(int ordinal, int row) {
    return row < values.rows() && owner(row) == ordinal;
  }

  IntStream rowsOf(int ordinal) {
    return IntStream.iterate(firstRow(ordinal), row -> owns(ordinal, row), row -> row + 1);
  }

  Details.Match match(int row, double distance) {
    return new Details.Match(distance, ByteBuffer.wrap(locators.value(row).bytes()));
  }
}
