package akin.engine.store;

import static java.util.Objects.requireNonNull;

import akin.engine.search.Work;
import java.util.List;

/**
 * Picks a column's plan by running trial queries under each. Work is counted, not timed, so the
 * choice does not depend on the machine's load or on how warm the JIT is.
 */
final class Planner {
  private static final int TRIALS = 8;

  /** Ten neighbours, and the stored row that serves as the query. */
  private static final int K = 11;

  // Rough costs in nanoseconds.
  private static final double RANDOM_ACCESS = 20;
  private static final double TREE_NODE = 40;
  private static final double SIFTED_BYTE = 0.02;
  private static final double FILTER_SETUP = 1500;
  private static final double SETUP_PER_COORDINATE = 15;
  private static final double MULTIPLY_ADD = 0.02;

  /** A tree is not built for a trial where the filter prunes well in more coordinates than this. */
  private static final int TREE_WIDTH = 24;

  /** A plan, and what a query under it is expected to take. */
  record Choice(SearchPlan plan, double nanos) {}

  static final Choice UNPLANNED = new Choice(SearchPlan.SCAN, 0);

  private final Column column;
  private final int dimension;
  private final double distanceCost;

  private Planner(Column column) {
    this.column = column;
    this.dimension = column.vectors().dimension();
    this.distanceCost = column.distance().cost(dimension);
  }

  static Choice choose(Column column) {
    Planner planner = new Planner(column);
    SearchPlan best = SearchPlan.SCAN;
    double least = TRIALS * planner.distanceCost * column.vectors().rows();
    double scan = least;
    for (SearchPlan plan : List.of(SearchPlan.FILTER, SearchPlan.TREE)) {
      boolean hopeless =
          plan == SearchPlan.TREE && least < scan / 4 && planner.width() > TREE_WIDTH;
      double cost = column.supports(plan) && !hopeless ? planner.trials(plan, least) : least;
      if (cost < least) {
        least = cost;
        best = plan;
      }
    }
    return new Choice(best, least / TRIALS);
  }

  private int width() {
    return requireNonNull(requireNonNull(column.filter()).over(column.vectors())).width();
  }

  /** Returns the cost of all trials, or of enough of them to exceed {@code budget}. */
  private double trials(SearchPlan plan, double budget) {
    double cost = 0;
    for (int trial = 0; trial < TRIALS && cost < budget; trial++) {
      int row = (int) ((trial + 0.5) * column.vectors().rows() / TRIALS);
      VectorQuery query = new VectorQuery(0, column.vectors().floats(row), plan);
      column.nearestRows(query, K);
      cost += cost(plan, query.work());
    }
    return cost;
  }

  private double cost(SearchPlan plan, Work work) {
    double cost = work.distances * (distanceCost + RANDOM_ACCESS) + work.treeNodes * TREE_NODE;
    if (plan == SearchPlan.FILTER) {
      int width = width();
      cost += FILTER_SETUP + width * (SETUP_PER_COORDINATE + dimension * MULTIPLY_ADD);
      cost += work.siftedBytes * SIFTED_BYTE + work.siftedRows * (RANDOM_ACCESS + width / 16.0);
    }
    return cost;
  }
}
