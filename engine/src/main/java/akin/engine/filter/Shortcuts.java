package akin.engine.filter;

/**
 * Limits beyond which a row is unlikely to be a neighbour, though no bound rules it out. Each is
 * relative to the cutoff. {@link Calibration} sets them for a target recall.
 */
public final class Shortcuts {
  /** Skips nothing. Its estimates only order the work. */
  public static final Shortcuts NONE = new Shortcuts(0, 0, 0, new double[0], 0.8f);

  private final double leastReach;
  private final double greatestReach;
  private final double lag;
  private final double[] budgetShares;
  private final float unseenShare;

  Shortcuts(
      double leastReach,
      double greatestReach,
      double lag,
      double[] budgetShares,
      float unseenShare) {
    this.leastReach = leastReach;
    this.greatestReach = greatestReach;
    this.lag = lag;
    this.budgetShares = budgetShares;
    this.unseenShare = unseenShare;
  }

  /**
   * Tells whether a query's cutoff is like those of the trials. Under any other, nothing is
   * skipped.
   */
  boolean applyTo(CodedQuery query) {
    return query.reach() >= leastReach && query.reach() < greatestReach && query.prunes();
  }

  /** Returns the most that a block's centre may lag, as a share of the usual limit. */
  double lag() {
    return lag;
  }

  /** Returns the budget that a row must exceed after a stage. */
  int floor(int stage, CodedQuery query) {
    return applyTo(query) ? (int) Math.max(0, budgetShares[stage] * query.usualBudget()) : 0;
  }

  /** Returns the largest estimate that a sifted row may have. */
  double likelySifted(CodedQuery query) {
    return applyTo(query)
        ? query.usualLimit() * (1 - budgetShares[budgetShares.length - 1]) + query.residual
        : Double.POSITIVE_INFINITY;
  }

  /** Returns how much of {@link CodedQuery#unseen} a record's estimate includes. */
  float unseenShare() {
    return unseenShare;
  }

  /** Returns the largest estimate that a record may give. */
  double likelyRecord(CodedQuery query) {
    return applyTo(query) ? query.squaredReach() : Double.POSITIVE_INFINITY;
  }
}
