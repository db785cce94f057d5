package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.ABSENT;
import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.kernel.ByteCodeKernel;
import akin.engine.kernel.NibbleTables;
import akin.engine.search.Share;
import com.google.common.math.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the true neighbours of trial queries look to each stage of one index, for one k. */
public final class Calibration {
  /*
   * A search for a target recall gives up on a block whose centre lags too far behind the closest, on
   * a row that has spent its budget too fast, and on a record whose gap nearly fills the cutoff. The
   * limits are quantiles over the trials' neighbours. The stages share one quantile, counted in
   * standard deviations, since a quantile for each would fit the few extreme trials too closely.
   *
   * The trials are judged under their final cutoff. A real search has a higher one for most of its
   * way, so it finds somewhat more.
   */

  /** The share of the allowed misses that goes to skipped blocks, which save the most. */
  private static final double BLOCK_MISSES = Double.parseDouble(System.getProperty("bm", "0.7"));

  /**
   * A query with its true neighbours.
   *
   * @param cutoff the distance of the last of them
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Trial(float[] vector, int[] rows, double cutoff) {}

  private final int stages;

  /** Ascending. */
  private final double[] lags;

  /** For each stage, the share of the budget left; last, the share of the reach beyond the gap. */
  private final List<Stats> margins = new ArrayList<>();

  /** Each neighbour's smallest margin, in deviations from the mean; ascending. */
  private final double[] worstMargins;

  public Calibration(FilterIndex index, Stream<Trial> trials) {
    stages = index.basis.codebook().sievedWidth / NibbleTables.STAGE;
    int[] slotOfRow = new int[index.rows()];
    for (int slot = 0; slot < slotOfRow.length; slot++) {
      slotOfRow[index.records.row(slot)] = slot;
    }
    Workspace workspace = new Workspace();
    DoubleStream.Builder allLags = DoubleStream.builder();
    List<double[]> neighbors = new ArrayList<>();
    trials.forEach(
        trial -> {
          CodedQuery query = new CodedQuery(trial.vector(), index.basis);
          query.setCutoff(trial.cutoff());
          Closeness closeness = new Closeness(index, query, Share.ALL, workspace);
          for (int row : trial.rows()) {
            int slot = slotOfRow[row];
            if (query.prunes() && index.blocks.nibbles().classOf(slot) != ABSENT) {
              allLags.add(closeness.lag(slot / BLOCK) / query.usualLimit());
              neighbors.add(margins(index, query, slot, workspace));
            }
          }
        });
    lags = allLags.build().sorted().toArray();
    for (int stage = 0; stage <= stages; stage++) {
      int column = stage;
      margins.add(Stats.of(neighbors.stream().mapToDouble(neighbor -> neighbor[column])));
    }
    worstMargins = neighbors.stream().mapToDouble(this::worstMargin).sorted().toArray();
  }

  private double[] margins(FilterIndex index, CodedQuery query, int slot, Workspace workspace) {
    double[] shares = new double[stages + 1];
    workspace.blocks[0] = slot / BLOCK;
    workspace.sieve.start(index.blocks.nibbles(), workspace.blocks, 1, query.allowances);
    for (int stage = 0; stage < stages; stage++) {
      workspace.sieve.spend(index.blocks.nibbles(), query.rowTables, stage);
      shares[stage] = workspace.sieve.budget(slot % BLOCK) / query.usualBudget();
    }
    workspace.offsets[0] = index.records.offset(slot);
    ByteCodeKernel.squaredDistances(
        query.point,
        index.basis.codebook().steps,
        index.records.bytes(),
        workspace.offsets,
        1,
        workspace.squares);
    shares[stages] = 1 - query.gap(workspace.squares[0], index.records.error(slot)) / query.reach();
    return shares;
  }

  private double worstMargin(double[] shares) {
    double worst = Double.POSITIVE_INFINITY;
    for (int stage = 0; stage <= stages; stage++) {
      worst = Math.min(worst, (shares[stage] - margins.get(stage).mean()) / deviation(stage));
    }
    return worst;
  }

  private double deviation(int stage) {
    return Math.max(1e-9, margins.get(stage).populationStandardDeviation());
  }

  /** Returns the shortcuts for a target, or null if the trials are too few to vouch for it. */
  public @Nullable Shortcuts forRecall(double recall) {
    // Two standard errors fewer than the target allows, since the trials are only a sample.
    double allowed = (1 - recall) * lags.length;
    double misses = allowed - 2 * Math.sqrt(allowed);
    if (misses < 1) {
      return null;
    }
    double deviations = worstMargins[(int) (misses * (1 - BLOCK_MISSES))];
    double[] limits = new double[stages + 1];
    Arrays.setAll(limits, stage -> margins.get(stage).mean() + deviations * deviation(stage));
    return new Shortcuts(
        lags[lags.length - 1 - (int) (misses * BLOCK_MISSES)], limits, 1 - limits[stages]);
  }
}
