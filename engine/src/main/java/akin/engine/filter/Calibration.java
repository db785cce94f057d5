package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.ABSENT;
import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.kernel.NibbleTables;
import akin.engine.search.Share;
import com.google.common.math.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** How the true neighbours of trial queries look to each stage of one index, for one k. */
public final class Calibration {
  /*
   * A search for a target recall gives up on a block whose centre lags too far behind the closest, on
   * a row that has spent its budget too fast, and on a record that leaves too little of the cutoff for what it does not cover. The
   * limits are quantiles over the trials' neighbours. The sieve's stages share one quantile, counted in
   * standard deviations, since a quantile for each would fit the few extreme trials too closely.
   *
   * The trials are judged under their final cutoff. A real search has a higher one for most of its way, so it finds somewhat more.
   */

  // How the misses are shared out. Skipped blocks save the most.
  private static final double BLOCK_MISSES = 0.4;
  private static final double SIEVE_MISSES = 0.5;
  private static final double RECORD_MISSES = 0.1;

  // A row among its own copies says nothing about other queries. So trials count, and shortcuts
  // apply, only for cutoffs between these multiples of a far one.
  private static final double FAR_QUANTILE = 0.95;
  private static final double NEAREST = 0.3;
  private static final double FARTHEST = 1.4;

  /**
   * A query with its true neighbours.
   *
   * @param cutoff the distance of the last of them
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Trial(float[] vector, int[] rows, double cutoff) {}

  /** How one neighbour looked to each stage. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sighting(double reach, double lag, double[] budgetShares, double unseenShare) {}

  /** The share of the budget that is left after each stage. */
  private final List<Stats> stages = new ArrayList<>();

  private final double leastReach;
  private final double greatestReach;

  // Each measure of all neighbours, ascending.
  private final double[] lags;
  private final double[] worstMargins;
  private final double[] unseenShares;

  public Calibration(FilterIndex index, Stream<Trial> trials) {
    int[] slotOfRow = new int[index.rows()];
    for (int slot = 0; slot < slotOfRow.length; slot++) {
      slotOfRow[index.records.row(slot)] = slot;
    }
    Workspace workspace = new Workspace();
    List<Sighting> sightings = new ArrayList<>();
    trials.forEach(
        trial -> {
          CodedQuery query = new CodedQuery(trial.vector(), index.basis);
          query.setCutoff(trial.cutoff());
          Closeness closeness = new Closeness(index, query, Share.ALL, workspace);
          for (int row : trial.rows()) {
            int slot = slotOfRow[row];
            if (query.prunes() && index.blocks.nibbles().classOf(slot) != ABSENT) {
              sightings.add(
                  new Sighting(
                      query.reach(),
                      closeness.lag(slot / BLOCK) / query.usualLimit(),
                      budgetShares(index, query, slot, workspace),
                      unseenShare(index.records, query, slot, workspace)));
            }
          }
        });
    double[] reaches = sightings.stream().mapToDouble(Sighting::reach).sorted().toArray();
    double far = reaches.length == 0 ? 0 : reaches[(int) (reaches.length * FAR_QUANTILE)];
    leastReach = NEAREST * far;
    greatestReach = FARTHEST * far;
    sightings.removeIf(seen -> seen.reach() < NEAREST * far);
    for (int stage = 0; stage < index.basis.codebook().sievedWidth / NibbleTables.STAGE; stage++) {
      int column = stage;
      stages.add(Stats.of(sightings.stream().mapToDouble(seen -> seen.budgetShares()[column])));
    }
    lags = sightings.stream().mapToDouble(Sighting::lag).sorted().toArray();
    worstMargins = sightings.stream().mapToDouble(this::worstMargin).sorted().toArray();
    unseenShares = sightings.stream().mapToDouble(Sighting::unseenShare).sorted().toArray();
  }

  private static double[] budgetShares(
      FilterIndex index, CodedQuery query, int slot, Workspace workspace) {
    double[] shares = new double[query.rowTables.stages()];
    workspace.blocks[0] = slot / BLOCK;
    workspace.sieve.start(index.blocks.nibbles(), workspace.blocks, 1, query.allowances);
    for (int stage = 0; stage < shares.length; stage++) {
      workspace.sieve.spend(index.blocks.nibbles(), query.rowTables, stage);
      shares[stage] = workspace.sieve.budget(slot % BLOCK) / query.usualBudget();
    }
    return shares;
  }

  private static double unseenShare(
      RowCodes records, CodedQuery query, int slot, Workspace workspace) {
    workspace.slots[0] = slot;
    records.measure(query, 1, workspace);
    return (query.squaredReach() - workspace.squares[0])
        / query.unseen(records.residual(slot), records.error(slot));
  }

  /** Returns a neighbour's smallest share of the budget, in deviations from its stage's mean. */
  private double worstMargin(Sighting seen) {
    double worst = Double.POSITIVE_INFINITY;
    for (int stage = 0; stage < stages.size(); stage++) {
      worst =
          Math.min(
              worst, (seen.budgetShares()[stage] - stages.get(stage).mean()) / deviation(stage));
    }
    return worst;
  }

  private double deviation(int stage) {
    return Math.max(1e-9, stages.get(stage).populationStandardDeviation());
  }

  /** Returns the shortcuts for a target; none if the trials are too few to vouch for it. */
  public Shortcuts forRecall(double recall) {
    // Two standard errors fewer than the target allows, since the trials are only a sample.
    double allowed = (1 - recall) * lags.length;
    double misses = allowed - 2 * Math.sqrt(allowed);
    if (misses < 1) {
      return Shortcuts.NONE;
    }
    double deviations = worstMargins[(int) (misses * SIEVE_MISSES)];
    double[] limits = new double[stages.size()];
    Arrays.setAll(limits, stage -> stages.get(stage).mean() + deviations * deviation(stage));
    return new Shortcuts(
        leastReach,
        greatestReach,
        lags[lags.length - 1 - (int) (misses * BLOCK_MISSES)],
        limits,
        (float) Math.min(1, unseenShares[(int) (misses * RECORD_MISSES)]));
  }
}
