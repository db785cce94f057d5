package akin.engine.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The worked example of SK98 in Ciaccia's lecture "Searching Multimedia Databases". */
class RefiningCursorTest {
  private static final double[] DISTANCES = {15, 12, 5, 3, 8, 10, 13, 9, 10, 14, 12};
  private static final double[] BOUNDS = {10, 7, 4, 2, 3, 9, 10, 7, 9, 12, 9};

  private final List<String> refined = new ArrayList<>();

  /** The filter ranks one point at a time, as in the lecture, or hands over all at once. */
  @ParameterizedTest
  @ValueSource(ints = {1, 11})
  void refinesOnlyWhatTheLectureDoes(int pointsPerStep) {
    RankingCursor cursor =
        new RefiningCursor(filter(pointsPerStep), refiner(), new Work(Tolerance.EXACT), 1);

    List<Neighbor> nearest = Nearest.find(cursor, 2, Cutoff.NONE, () -> {});

    assertThat(refined).containsExactly("p4", "p5", "p3");
    assertThat(nearest).containsExactly(new Neighbor(3, Id.of("p4")), new Neighbor(5, Id.of("p3")));
  }

  private static BoundCursor filter(int pointsPerStep) {
    MinHeap ranked = new MinHeap();
    IntStream.range(0, BOUNDS.length).forEach(row -> ranked.add(BOUNDS[row], row));
    return new BoundCursor() {
      @Override
      public double lowerBound() {
        return ranked.lowestKey();
      }

      @Override
      public void advance(double cutoff, MinHeap candidates) {
        for (int i = 0; i < pointsPerStep; i++) {
          candidates.add(ranked.lowestKey(), ranked.removeLowest());
        }
      }
    };
  }

  private Refiner refiner() {
    return new Refiner() {
      @Override
      public boolean isLive(int row) {
        return true;
      }

      @Override
      public double distance(int row, double limit) {
        refined.add("p" + (row + 1));
        return DISTANCES[row];
      }

      @Override
      public void emit(int row, double distance, Cutoff cutoff, NeighborBlock out) {
        out.add(new Neighbor(distance, Id.of("p" + (row + 1))));
      }
    };
  }
}
