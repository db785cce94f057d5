package akin.engine.store;

import akin.engine.distance.Distance;
import akin.engine.distance.Probe;
import akin.engine.filter.Batch;
import akin.engine.filter.FilterQuery;
import akin.engine.value.Value;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One example of a query, with the forms that all segments share. For one thread at a time. */
final class Target {
  final Value value;
  private final @Nullable Distance own;
  private final long rows;
  private final Supplier<Batch> batch;
  private @Nullable FilterQuery filterQuery;
  private @Nullable Probe probe;

  /**
   * Prepares nothing yet.
   *
   * @param own the query's own distance, if it has one
   * @param rows about how many rows will be searched in all
   */
  Target(Value value, @Nullable Distance own, long rows, Supplier<Batch> batch) {
    this.value = value;
    this.own = own;
    this.rows = rows;
    this.batch = batch;
  }

  Distance distance(Column column) {
    return own != null ? own : column.distance();
  }

  /** Returns the indexes that hold for this example's distance. */
  Indexes indexes(Column column) {
    return own != null ? column.indexes().forAnyDistance() : column.indexes();
  }

  FilterQuery filterQuery() {
    if (filterQuery == null) {
      filterQuery = new FilterQuery(value.floats(), rows, batch.get());
    }
    return filterQuery;
  }

  Probe probe(Column column) {
    if (probe == null) {
      probe = distance(column).from(value);
    }
    return probe;
  }
}
