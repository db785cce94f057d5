package akin.engine.filter;

import akin.engine.distance.Embeddable;
import akin.engine.value.Values;
import org.jspecify.annotations.Nullable;

/**
 * Lets all of a node's segments use one basis for a feature while it suits them, so that a basis is
 * seldom fitted, and a query is projected and tabulated once.
 */
public final class SharedBasis {
  private volatile @Nullable Basis current;

  /** Does not wait for a fit that is under way. */
  @Nullable Basis current() {
    return current;
  }

  /** Fits a new basis if the current one does not suit the vectors, or is {@code rejected}. */
  synchronized Basis suitedTo(Values vectors, Embeddable distance, @Nullable Basis rejected) {
    Basis basis = current;
    if (basis == null || basis.equals(rejected) || !basis.suits(vectors)) {
      basis = Basis.fit(vectors, distance);
      current = basis;
    }
    return basis;
  }

  /** Returns the one copy in memory of a basis that a segment has stored. */
  synchronized Basis intern(Basis stored) {
    Basis basis = current;
    if (basis == null || stored.sampleSize() > basis.sampleSize()) {
      basis = stored;
      current = basis;
    }
    return basis.id().equals(stored.id()) ? basis : stored;
  }
}
