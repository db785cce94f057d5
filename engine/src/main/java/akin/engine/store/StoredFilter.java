package akin.engine.store;

import akin.engine.filter.Calibration;
import akin.engine.filter.FilterIndex;
import akin.engine.filter.Shortcuts;
import akin.engine.sketch.Sample;
import akin.engine.value.Values;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/**
 * The filter index of a segment's column. It is calibrated in the background when a target recall
 * is first asked of it for some size of k, by exact searches for a sample of its own rows. Until
 * then it skips nothing.
 */
final class StoredFilter implements ColumnFilter {
  /** A smaller segment is searched exactly in a few microseconds. */
  private static final int MIN_ROWS = 2048;

  /** A search is calibrated as the next larger of these. */
  private static final int[] SIZES = {1, 3, 10, 30, 100, 300, 1000};

  private static final int NEIGHBORS = 10_000;
  private static final int MIN_TRIALS = 100;
  private static final int MAX_TRIALS = 2000;

  private static final Executor BACKGROUND =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("akin-calibration").daemon().factory());

  private final FilterIndex index;
  private final Map<Integer, CompletableFuture<Calibration>> calibrations =
      new ConcurrentHashMap<>();

  StoredFilter(FilterIndex index) {
    this.index = index;
  }

  @Override
  public FilterIndex over(Values vectors) {
    return index;
  }

  @Override
  public Shortcuts shortcuts(Column column, int k, double recall) {
    for (int size : SIZES) {
      if (k <= size && index.rows() >= MIN_ROWS) {
        CompletableFuture<Calibration> calibration =
            calibrations.computeIfAbsent(
                size,
                _ -> CompletableFuture.supplyAsync(() -> calibrate(column, size), BACKGROUND));
        // The work does not pin its segment. It fails if that is closed, and then nobody asks
        // again.
        return calibration.isDone() ? calibration.join().forRecall(recall) : Shortcuts.NONE;
      }
    }
    return Shortcuts.NONE;
  }

  static void awaitCalibrations() {
    CompletableFuture.runAsync(() -> {}, BACKGROUND).join();
  }

  private Calibration calibrate(Column column, int k) {
    int trials = Math.clamp(NEIGHBORS / k, MIN_TRIALS, MAX_TRIALS);
    Sample sample = new Sample(column.values(), trials);
    return new Calibration(
        index, IntStream.range(0, trials).mapToObj(i -> trial(column, sample.row(i), k)));
  }

  private static Calibration.Trial trial(Column column, int row, int k) {
    List<TrialQuery.RowHit> others =
        new TrialQuery(column, row, SearchPlan.FILTER, k + 1)
            .hits.stream().filter(hit -> hit.row() != row).limit(k).toList();
    return new Calibration.Trial(
        column.values().floats(row),
        others.stream().mapToInt(TrialQuery.RowHit::row).toArray(),
        others.getLast().distance());
  }
}
