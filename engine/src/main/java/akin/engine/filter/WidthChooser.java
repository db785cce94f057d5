package akin.engine.filter;

/**
 * Picks how many coordinates a {@link SharedSweep} multiplies for its next run of rows. More cost
 * time, and fewer let more rows pass.
 */
final class WidthChooser {
  /** Widths are multiples of this. */
  static final int STEP = 32;

  /** A row that passes costs as much as so many coordinates of a row that does not. */
  private static final double PASS_COST = 10_000;

  /** Shares fade by this with each run, so that the next narrower width is tried again. */
  private static final double MEMORY = 0.985;

  /** The share of the rows that has passed at each number of steps. */
  private final double[] shares;

  private int steps;

  /** Starts with the fewest steps that cover all of a width. */
  WidthChooser(int widest) {
    steps = Math.ceilDiv(widest, STEP);
    shares = new double[steps + 1];
  }

  int width() {
    return steps * STEP;
  }

  /** Takes the share of the rows that have passed at this width, and picks the next. */
  void learn(double share) {
    shares[steps] = shares[steps] == 0 ? share : (shares[steps] + share) / 2;
    int best = steps;
    for (int other = Math.max(1, steps - 1); other < shares.length; other++) {
      shares[other] *= MEMORY;
      best = cost(other) < cost(best) ? other : best;
    }
    steps = best;
  }

  private double cost(int count) {
    return count * STEP + PASS_COST * shares[count];
  }
}
