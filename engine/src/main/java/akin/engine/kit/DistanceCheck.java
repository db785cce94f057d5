package akin.engine.kit;

import akin.engine.distance.Bound;
import akin.engine.distance.Distance;
import akin.engine.distance.MetricDistance;
import akin.engine.distance.Probe;
import akin.engine.file.MemorySections;
import akin.engine.file.Sections;
import akin.engine.kernel.Layouts;
import akin.engine.search.BoundCursor;
import akin.engine.search.Cutoff;
import akin.engine.search.MinHeap;
import akin.engine.search.Tolerance;
import akin.engine.search.Work;
import akin.engine.sketch.RowBounds;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Holds a distance to the promises that exact answers rest on. Give it values that are hard on the
 * bounds: copies, near copies, extreme magnitudes, and data far from the origin.
 */
public final class DistanceCheck {
  private final Distance distance;
  private final Values rows;

  private DistanceCheck(Distance distance, List<Value> rows) {
    rows.forEach(distance::check);
    this.distance = distance;
    this.rows = Values.copyOf(distance.kind(), rows);
  }

  /**
   * Checks each query against each of one or more rows.
   *
   * @throws AssertionError naming the promise, the query and the row, at the first that is broken
   */
  public static void verify(Distance distance, List<Value> rows, List<Value> queries) {
    DistanceCheck check = new DistanceCheck(distance, rows);
    Sketch sketch = distance.sketch();
    Sections sections =
        new MemorySections(sketch == null ? Map.of() : sketch.build(check.rows, Arena.ofAuto()));
    for (int index = 0; index < queries.size(); index++) {
      Value query = queries.get(index);
      distance.check(query);
      Trial trial = check.new Trial(index, query);
      trial.checkProbe();
      if (sketch != null) {
        trial.checkSketch(sketch.name(), () -> sketch.bounds(sections, check.rows, query));
      }
      if (distance instanceof MetricDistance metric) {
        trial.checkTriangles(metric);
      }
    }
  }

  private final class Trial {
    private final int index;
    private final Value query;
    private final double[] truth;

    Trial(int index, Value query) {
      this.index = index;
      this.query = query;
      this.truth = new double[rows.rows()];
      Probe probe = distance.from(query);
      Arrays.setAll(truth, row -> probe.distanceTo(rows, row));
    }

    /** Goes backwards, so that a result that depends on earlier calls differs. */
    void checkProbe() {
      Probe probe = distance.from(query);
      for (int row = truth.length - 1; row >= 0; row--) {
        double exact = truth[row];
        require(
            Double.isFinite(exact) && exact >= distance.least() && Double.compare(exact, -0.0) != 0,
            "a distance must be finite, not -0.0, and not below least()",
            exact,
            row);
        double[] limits = {
          Double.POSITIVE_INFINITY, exact, Math.nextDown(exact), truth[(row + 1) % truth.length]
        };
        for (double limit : limits) {
          double within = probe.distanceWithin(rows, row, limit);
          require(
              exact <= limit ? within == exact : within > limit,
              "distanceWithin(" + limit + ") disagrees with distanceTo",
              within,
              row);
          for (Bound bound : probe.bounds()) {
            requireBelow(bound.name(), bound.measure().of(rows, row, limit), row);
          }
        }
      }
    }

    void checkSketch(String name, Supplier<RowBounds> bounds) {
      float[] all = new float[Layouts.roundUp(truth.length, Long.SIZE)];
      bounds.get().fill(all, new Work(Tolerance.EXACT));
      for (int row = 0; row < truth.length; row++) {
        requireBelow(name, all[row], row);
      }
      for (double cutoff : new double[] {Double.POSITIVE_INFINITY, truth[index % truth.length]}) {
        checkCursor(name, bounds.get().open(truth.length, 1, new Work(Tolerance.EXACT)), cutoff);
      }
    }

    private void checkCursor(String name, BoundCursor cursor, double cutoff) {
      BitSet seen = new BitSet();
      MinHeap yielded = new MinHeap();
      while (Cutoff.radius(cutoff).admits(cursor.lowerBound())) {
        double floor = cursor.lowerBound();
        cursor.advance(cutoff, yielded);
        while (!yielded.isEmpty()) {
          double bound = yielded.lowestKey();
          int row = yielded.removeLowest();
          requireBelow(name, Math.max(floor, bound), row);
          require(!seen.get(row), name + " yields a row twice", bound, row);
          seen.set(row);
        }
      }
      for (int row = 0; row < truth.length; row++) {
        require(seen.get(row) || truth[row] > cutoff, name + " drops a row within", cutoff, row);
      }
    }

    void checkTriangles(MetricDistance metric) {
      // Not the row at the query's own index, which is often the query itself.
      int vantage = (index + 1) % truth.length;
      Probe probe = distance.from(rows.value(vantage));
      double slack = 2 * (metric.roundoff(query) + metric.roundoff(rows.value(vantage)));
      for (int row = 0; row < truth.length; row++) {
        double gap =
            Math.abs(
                metric.toMetric(truth[vantage]) - metric.toMetric(probe.distanceTo(rows, row)));
        double bound = gap - slack - 2 * metric.roundoff(rows.value(row));
        requireBelow("of the triangle inequality", metric.fromMetric(Math.max(0, bound)), row);
      }
    }

    private void requireBelow(String name, double bound, int row) {
      if (!(bound <= truth[row])) {
        require(false, "the bound " + name + " overestimates", bound, row);
      }
    }

    private void require(boolean holds, String promise, double found, int row) {
      if (!holds) {
        throw new AssertionError(
            "%s: %s, where query %d lies %s from row %d"
                .formatted(promise, found, index, truth[row], row));
      }
    }
  }
}
