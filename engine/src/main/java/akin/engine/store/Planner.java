package akin.engine.store;

import akin.engine.distance.Embeddable;
import akin.engine.distance.MetricDistance;
import akin.engine.distance.Probe;
import akin.engine.search.Work;
import akin.engine.sketch.Sample;
import akin.engine.value.Values;
import java.util.ArrayList;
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
  private static final double SKETCHED_ROW = 0.3;
  private static final double FILTER_SETUP = 1500;
  private static final double SETUP_PER_COORDINATE = 15;
  private static final double MULTIPLY_ADD = 0.02;

  /** A tree is not built for a trial where the filter prunes well in more coordinates than this. */
  private static final int TREE_WIDTH = 24;

  /** Nor where one vantage point rules out a smaller share of the rows than this. */
  private static final double TREE_PRUNING = 0.6;

  /** Nor where the other plan costs less than the distances that any tree needs. */
  private static final double TREE_DISTANCES = 5 * K;

  /** Trials stop after this much work, so that a very costly distance does not hold writes up. */
  private static final double PATIENCE_PER_BYTE = 2000;

  /** A plan, and what a query under it is expected to take. */
  record Choice(SearchPlan plan, double nanos) {}

  /** For a column without indexes. */
  static final Choice UNPLANNED = new Choice(SearchPlan.FILTER, 0);

  private final Column column;
  private final int rows;
  private final double scan;
  private final double patience;
  private final Sample queries;
  private final List<Double> radii = new ArrayList<>();

  private Planner(Column column) {
    Values values = column.values();
    this.column = column;
    this.rows = values.rows();
    this.queries = new Sample(values, TRIALS);
    this.scan = column.distance().cost(values) * rows;
    this.patience = PATIENCE_PER_BYTE * rows * (64 + values.meanLength());
  }

  /** Returns what the true distance of a row that is not the next in memory takes. */
  static double rowCost(Column column) {
    return column.distance().cost(column.values()) + RANDOM_ACCESS;
  }

  static Choice choose(Column column) {
    return column.values().rows() == 0 ? UNPLANNED : new Planner(column).choose();
  }

  private Choice choose() {
    Choice best = new Choice(SearchPlan.FILTER, scan);
    if (Math.min(rows, K) * rowCost(column) > patience) {
      return best;
    }
    double filter = trials(SearchPlan.FILTER, scan);
    // Other bounds cost little beside their distances, or the schema has asked for them.
    boolean coded = column.distance() instanceof Embeddable;
    best =
        coded && filter >= scan
            ? new Choice(SearchPlan.SCAN, scan)
            : new Choice(SearchPlan.FILTER, filter);
    if (column.distance() instanceof MetricDistance metric
        && (coded
            ? best.nanos() >= scan / 4 || width() <= TREE_WIDTH
            : treeMayPay(metric, filter))) {
      double tree = trials(SearchPlan.TREE, best.nanos());
      best = tree < best.nanos() ? new Choice(SearchPlan.TREE, tree) : best;
    }
    return best;
  }

  /** Returns the coordinates of the filter index, or 0 if there is none. */
  private int width() {
    return column.indexes().filter() instanceof StoredFilter filter
        ? filter.over(column.values()).width()
        : 0;
  }

  /** Building a tree takes a distance for each row and level, so it is tried only if promising. */
  private boolean treeMayPay(MetricDistance metric, double rival) {
    if (rival < TREE_DISTANCES * rowCost(column) || scan * Math.log(rows) > 20 * patience) {
      return false;
    }
    int pruned = 0;
    Values values = column.values();
    Sample vantages = new Sample(values, TRIALS + 3);
    Sample others = new Sample(values, 4 * TRIALS);
    for (int trial = 0; trial < radii.size(); trial++) {
      Probe vantage = metric.from(values.value(vantages.row(trial)));
      double query = metric.toMetric(vantage.distanceTo(values, queries.row(trial)));
      for (int i = 0; i < others.size(); i++) {
        double row = metric.toMetric(vantage.distanceTo(values, others.row(i)));
        pruned += Math.abs(query - row) > metric.toMetric(radii.get(trial)) ? 1 : 0;
      }
    }
    return pruned >= TREE_PRUNING * others.size() * radii.size();
  }

  /** Returns the mean cost of the trials, which end early once it cannot beat a rival's. */
  private double trials(SearchPlan plan, double rival) {
    double cost = 0;
    int done = 0;
    radii.clear();
    for (; done < TRIALS && cost <= Math.min(TRIALS * rival, patience); done++) {
      TrialQuery trial = new TrialQuery(column, queries.row(done), plan, K);
      cost += cost(plan, trial.work);
      radii.add(trial.hits.getLast().distance());
    }
    return cost / done;
  }

  private double cost(SearchPlan plan, Work work) {
    double cost = work.distances * rowCost(column) + work.treeNodes * TREE_NODE + work.boundNanos;
    if (plan == SearchPlan.FILTER) {
      int width = width();
      int dimension = column.values().dimension();
      cost += FILTER_SETUP + width * (SETUP_PER_COORDINATE + dimension * MULTIPLY_ADD);
      cost += work.siftedBytes * SIFTED_BYTE + work.siftedRows * (RANDOM_ACCESS + width / 16.0);
      cost += width == 0 && work.siftedBytes >= rows ? rows * SKETCHED_ROW : 0;
    }
    return cost;
  }
}
