package akin.engine.filter;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the queries that one thread runs together have in common. */
public final class Batch {
  final Workspace workspace;
  private final int queries;
  private final Map<FilterIndex, SharedSweep> sweeps = new HashMap<>();

  public Batch(Workspace workspace, int queries) {
    this.workspace = workspace;
    this.queries = queries;
  }

  /** Gives a query a seat in the sweep of an index, unless sharing cannot pay. */
  @Nullable Seat seat(FilterIndex index, CodedQuery query, BlockWalk walk, int wanted) {
    return queries < SharedSweep.MIN_QUERIES || index.records.recordBytes() < WidthChooser.STEP
        ? null
        : sweeps
            .computeIfAbsent(index, _ -> new SharedSweep(index, queries))
            .seat(query, walk, wanted);
  }
}
