package akin.engine.filter;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** A query vector, with its form in each basis that it has met. For one thread at a time. */
public final class FilterQuery {
  final Batch batch;
  private final float[] vector;
  private final long rows;
  private final Map<UUID, CodedQuery> forms = new HashMap<>();

  /** Makes a query that will search about so many rows, in all indexes together. */
  public FilterQuery(float[] vector, long rows, Batch batch) {
    this.rows = rows;
    this.vector = vector;
    this.batch = batch;
  }

  /** Returns the share of the query's rows, and so of its neighbours, that an index holds. */
  double portionIn(FilterIndex index) {
    return (double) index.rows() / Math.max(rows, index.rows());
  }

  CodedQuery in(Basis basis) {
    return forms.computeIfAbsent(basis.id(), _ -> new CodedQuery(vector, basis));
  }
}
