package akin.engine.filter;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** A query vector, with its form in each basis that it has met. For one thread at a time. */
public final class FilterQuery {
  final Batch batch;
  private final float[] vector;
  private final Map<UUID, CodedQuery> forms = new HashMap<>();

  public FilterQuery(float[] vector, Batch batch) {
    this.vector = vector;
    this.batch = batch;
  }

  CodedQuery in(Basis basis) {
    return forms.computeIfAbsent(basis.id(), _ -> new CodedQuery(vector, basis));
  }
}
