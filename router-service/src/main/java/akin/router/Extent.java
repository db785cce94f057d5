package akin.router;

import static akin.common.Errors.invalid;

import akin.engine.search.Cutoff;
import akin.engine.search.Rounds;
import akin.router.cluster.ClusterView;

/** How much of a ranking a query asks for. */
record Extent(Kind kind, long limit, Cutoff radius, long firstRound) {
  enum Kind {
    NEAREST,
    RANGE,
    STREAM
  }

  private static final int DEFAULT_K = 10;
  private static final int FIRST_ROUND_OF_RANGE = 1024;

  /** Takes the {@code k} and {@code radius} of a request. */
  static Extent of(long k, boolean hasRadius, double radius) {
    if (k < 0) {
      throw invalid("k is %d, but must not be negative", k);
    }
    if (!hasRadius) {
      long limit = k == 0 ? DEFAULT_K : k;
      return new Extent(Kind.NEAREST, limit, Cutoff.NONE, limit);
    }
    if (Double.isNaN(radius)) {
      throw invalid("the radius is NaN, but must be a number");
    }
    long limit = k == 0 ? Long.MAX_VALUE : k;
    return new Extent(
        Kind.RANGE, limit, Cutoff.radius(radius), Math.min(limit, FIRST_ROUND_OF_RANGE));
  }

  /** Takes the radius of a request that must have one. */
  static Extent within(boolean hasRadius, double radius) {
    if (!hasRadius) {
      throw invalid("give a radius");
    }
    return of(0, true, radius);
  }

  /** Returns how many such queries may be sent together, with their hits fitting one round. */
  int window() {
    return Math.clamp(Rounds.MAX_ROUND / firstRound, 1, ClusterView.WINDOW);
  }

  /** Everything, for a reader that starts by asking for {@code count}. */
  static Extent stream(long count) {
    return new Extent(Kind.STREAM, Long.MAX_VALUE, Cutoff.NONE, count);
  }
}
