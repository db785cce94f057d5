package akin.engine.filter;

import akin.engine.distance.EuclideanDistance;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * A query vector, with its projection onto each basis that it has met. For one thread at a time.
 */
public final class FilterQuery {
  private final float[] vector;
  private final Map<UUID, Projection> projections = new HashMap<>();

  public FilterQuery(float[] vector) {
    this.vector = vector;
  }

  Projection onto(Basis basis, EuclideanDistance distance) {
    return projections.computeIfAbsent(
        basis.id(), _ -> basis.project(vector, distance, basis.width()));
  }
}
