package akin.engine.filter;

/**
 * Limits beyond which a row is unlikely to be a neighbour, though no bound rules it out. Each is
 * relative to the cutoff. {@link Calibration} sets them for a target recall.
 */
public final class Shortcuts {
  private final double lag;
  private final double[] budgetShares;
  private final double gapShare;

  Shortcuts(double lag, double[] budgetShares, double gapShare) {
    this.lag = lag;
    this.budgetShares = budgetShares;
    this.gapShare = gapShare;
  }

  /** Returns the most that a block's centre may lag, as a share of the usual limit. */
  double lag() {
    return lag;
  }

  /** Returns the budget that a row must exceed after a stage. */
  int floor(int stage, double usualBudget) {
    return (int) Math.max(0, budgetShares[stage] * usualBudget);
  }

  /** Returns the share of its budget that a row must have left after all stages. */
  double lastShare() {
    return budgetShares[budgetShares.length - 2];
  }

  /** Returns the largest gap that a row's record may show. */
  double recordGap(double reach) {
    return gapShare * reach;
  }
}
