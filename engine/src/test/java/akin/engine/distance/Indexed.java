package akin.engine.distance;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Rows with the sketch of their distance, for tests of how well it prunes. */
public final class Indexed {
  private final Distance distance;
  private final Sketch sketch;
  private final Values rows;
  private final Sections sections;

  public Indexed(Distance distance, List<Value> rows) {
    this.distance = distance;
    this.sketch = requireNonNull(distance.sketch());
    this.rows = Values.copyOf(distance.kind(), rows);
    this.sections = new MemorySections(sketch.build(this.rows, Arena.ofAuto()));
  }

  /** Asserts that the bounds are the true distances, and that searches find the nearest. */
  public void assertTight(Value query, IntToDoubleFunction truth) {
    double[] distances = IntStream.range(0, rows.rows()).mapToDouble(truth).toArray();
    float[] bounds = new float[Layouts.roundUp(rows.rows(), Long.SIZE)];
    bounds(query).fill(bounds, new Work(Tolerance.EXACT));
    assertThat(IntStream.range(0, rows.rows()).mapToDouble(row -> bounds[row]).toArray())
        .isEqualTo(distances);
    for (int k : new int[] {1, 10, 100}) {
      search(query, k, distances);
    }
  }

  /** Asserts that a search with a falling cutoff meets the k nearest and all ties with them. */
  public Work search(Value query, int k, double[] truth) {
    Work work = new Work(Tolerance.EXACT);
    Probe probe = distance.from(query);
    BoundCursor cursor = bounds(query).open(rows.rows(), k, work);
    MinHeap candidates = new MinHeap();
    MinHeap farthestFirst = new MinHeap();
    List<Integer> met = new ArrayList<>();
    double cutoff = Double.POSITIVE_INFINITY;
    while (Cutoff.radius(cutoff).admits(cursor.lowerBound())) {
      cursor.advance(cutoff, candidates);
      while (Cutoff.radius(cutoff).admits(candidates.lowestKey())) {
        int row = candidates.removeLowest();
        met.add(row);
        farthestFirst.add(-probe.distanceWithin(rows, row, cutoff), row);
        if (met.size() > k) {
          farthestFirst.removeLowest();
        }
        cutoff = met.size() < k ? cutoff : -farthestFirst.lowestKey();
      }
      candidates.clear();
    }
    double last = Arrays.stream(truth).sorted().limit(k).max().orElseThrow();
    assertThat(met.stream().filter(row -> truth[row] <= last).sorted().toList())
        .isEqualTo(
            IntStream.range(0, truth.length).filter(row -> truth[row] <= last).boxed().toList());
    work.distances = met.size();
    return work;
  }

  private RowBounds bounds(Value query) {
    return sketch.bounds(sections, rows, query);
  }
}
