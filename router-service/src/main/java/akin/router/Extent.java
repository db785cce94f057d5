package akin.router;

import static akin.common.Errors.invalid;

import akin.engine.search.Cutoff;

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

  /** Everything, for a reader that starts by asking for {@code count}. */
  static Extent stream(long count) {
    return new Extent(Kind.STREAM, Long.MAX_VALUE, Cutoff.NONE, count);
  }
}
