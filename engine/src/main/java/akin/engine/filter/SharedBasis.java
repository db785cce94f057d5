package akin.engine.filter;

import akin.engine.distance.EuclideanDistance;
import akin.engine.distance.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * Lets all of a node's segments use one basis for a feature while it suits them, so that a basis is
 * seldom fitted and a query is projected once.
 */
public final class SharedBasis {
  private @Nullable Basis current;

  synchronized Basis suitedTo(Vectors vectors, EuclideanDistance distance) {
    if (current == null || !current.suits(vectors, distance)) {
      current = Basis.fit(vectors, distance);
    }
    return current;
  }

  /** Returns the one copy in memory of a basis that a segment has stored. */
  synchronized Basis intern(Basis stored) {
    if (current == null || stored.sampleSize() > current.sampleSize()) {
      current = stored;
    }
    return current.id().equals(stored.id()) ? current : stored;
  }
}
