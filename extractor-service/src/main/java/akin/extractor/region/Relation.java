package akin.extractor.region;

/** How one region lies to another. The opposites are these with the regions swapped. */
enum Relation {
  ABOVE,
  LEFT_OF,
  INSIDE;

  static final int DIMENSION = 2 * values().length;

  /** What is left of a direction where one region is off to the side of the other. */
  private static final double ASKEW = 0.7;

  /** Returns how far it holds, from 0 to 1. */
  double degree(Region one, Region other) {
    return switch (this) {
      case ABOVE ->
          before(one.rows.lead(other.rows), one.columns.overlap(other.columns))
              * (1 - nested(one, other));
      case LEFT_OF ->
          before(one.columns.lead(other.columns), one.rows.overlap(other.rows))
              * (1 - nested(one, other));
      case INSIDE -> Math.min(one.rows.flanked(other.rows), one.columns.flanked(other.columns));
    };
  }

  private static double before(double lead, double overlap) {
    return Math.max(0, lead) * (ASKEW + (1 - ASKEW) * overlap);
  }

  /** A sun high in the sky is not above the sky. */
  private static double nested(Region one, Region other) {
    return Math.max(INSIDE.degree(one, other), INSIDE.degree(other, one));
  }

  static Traits between(Region one, Region other) {
    Traits traits = new Traits();
    for (Relation each : values()) {
      traits.amount(each.degree(one, other), 1);
    }
    return traits;
  }

  /** Asks that it hold, and leaves the others open. */
  Traits wanted() {
    Traits traits = new Traits();
    for (Relation each : values()) {
      traits.amount(1, each == this ? 1 : 0);
    }
    return traits;
  }
}
