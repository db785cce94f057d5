package akin.engine.distance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.engine.kit.DistanceCheck;
import akin.engine.sketch.Cloud;
import akin.engine.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("simd")
class VectorBoundsTest {
  private SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @EnumSource
  void noBoundOverestimates(Cloud cloud) {
    random = new SplittableRandom(cloud.name().hashCode());
    for (int dimension : new int[] {random.nextInt(1, 5), random.nextInt(3) == 0 ? 35 : 11}) {
      List<Value> rows = cloud.draw(random, dimension < 5 ? 66 : 9, dimension);
      List<Value> queries = cloud.queries(random, rows);
      int keys = 1 + random.nextInt(dimension);
      double[] weights = new double[dimension];
      Arrays.setAll(weights, j -> j % 3 == 1 ? 0 : Math.pow(10, random.nextInt(-90, 38)));
      List<Distance> distances =
          new ArrayList<>(List.of(new L1(), new Linf(), new WeightedL2(weights)));
      for (String filter : List.of("mean", "l1", "prefix:" + keys, "klt:" + keys)) {
        distances.add(TextbookL2.named(filter, dimension));
      }
      for (int rank : new int[] {1 + random.nextInt(dimension), 2 * dimension}) {
        double[] matrix = gram(dimension, rank, Math.pow(10, random.nextInt(-30, 30)));
        distances.add(new QueryQuadratic(dimension, matrix, keys));
        distances.add(new QueryQuadratic(dimension, matrix));
      }
      distances.forEach(distance -> DistanceCheck.verify(distance, rows, queries));
      DistanceCheck.verify(new Intersection(), histograms(rows), histograms(queries));
    }
  }

  @Test
  void textbookFiltersGiveTheirOwnDistances() {
    List<Value> rows = Cloud.GAUSSIAN.draw(random, 70, 20);
    assertBounds(TextbookL2.named("prefix:15", 20), rows, gaps -> length(Arrays.copyOf(gaps, 15)));
    assertBounds(TextbookL2.named("klt:20", 20), rows, VectorBoundsTest::length);
    assertBounds(
        TextbookL2.named("mean", 20),
        rows,
        gaps -> Math.abs(Arrays.stream(gaps).sum()) / Math.sqrt(20));
    assertBounds(
        TextbookL2.named("l1", 20),
        rows,
        gaps -> Arrays.stream(gaps).map(Math::abs).sum() / Math.sqrt(20));
  }

  @Test
  void theFirstKltAxisFollowsTheRows() {
    assertBounds(
        TextbookL2.named("klt:1", 9), Cloud.LINE.draw(random, 70, 9), VectorBoundsTest::length);
  }

  /**
   * Keys span the first two coordinates, so the least form over the third is the greatest bound.
   */
  @Test
  void aReducedFormIsTheGreatestBoundOnItsKeys() {
    List<Value> rows =
        Cloud.GAUSSIAN.draw(random, 70, 2).stream()
            .map(row -> Value.of(Arrays.copyOf(row.floats(), 3)))
            .toList();
    for (int rank : new int[] {2, 6}) {
      double[] a = gram(3, rank, 1);
      assertBounds(
          new QueryQuadratic(3, a, 2),
          rows,
          gaps -> root(a, gaps[0], gaps[1], -(a[6] * gaps[0] + a[7] * gaps[1]) / a[8]));
    }
  }

  @Test
  void theLeadingDirectionsHoldAllOfAFormOfLowRank() {
    double[] a = gram(12, 3, 1);
    assertBounds(
        new QueryQuadratic(12, a), Cloud.SPARSE.draw(random, 200, 12), gaps -> root(a, gaps));
  }

  @ParameterizedTest
  @CsvSource({
    "median, unknown filter",
    "klt, unknown filter",
    "mean:2, unknown filter",
    "prefix:0, from 1 to 8",
    "prefix:9, from 1 to 8",
    "klt:, from 1 to 8",
    "klt:two, from 1 to 8"
  })
  void refusesFiltersThatDoNotExist(String filter, String reason) {
    assertThatThrownBy(() -> TextbookL2.named(filter, 8))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(filter)
        .hasMessageContaining(reason);
  }

  private static void assertBounds(
      Distance distance, List<Value> rows, ToDoubleFunction<double[]> filter) {
    float[] query = rows.getFirst().floats();
    float[] bounds = Cloud.bounds(distance.sketch(), rows, rows.getFirst());
    for (int row = 0; row < rows.size(); row++) {
      float[] vector = rows.get(row).floats();
      double[] gaps = new double[query.length];
      Arrays.setAll(gaps, j -> (double) query[j] - vector[j]);
      double expected = filter.applyAsDouble(gaps);
      assertThat((double) bounds[row]).isBetween(expected - 2e-4, expected + 1e-6);
    }
  }

  private static double root(double[] a, double... v) {
    int n = v.length;
    return Math.sqrt(
        Math.abs(IntStream.range(0, n * n).mapToDouble(i -> a[i] * v[i / n] * v[i % n]).sum()));
  }

  private static double length(double[] gaps) {
    return Arrays.stream(gaps).reduce(0, Math::hypot);
  }

  /** Returns B' B for a B of so many rows. Half the time it is rounded to float. */
  private double[] gram(int dimension, int rank, double scale) {
    double[] matrix = new double[dimension * dimension];
    for (int i = 0; i < rank; i++) {
      double[] row = random.doubles(dimension, -1, 1).toArray();
      Arrays.setAll(matrix, at -> matrix[at] + scale * (row[at / dimension] * row[at % dimension]));
    }
    boolean rounded = scale != 1 && random.nextBoolean();
    return rounded ? Arrays.stream(matrix).map(entry -> (float) entry).toArray() : matrix;
  }

  private static List<Value> histograms(List<Value> values) {
    List<Value> histograms = new ArrayList<>();
    for (Value value : values) {
      float[] bins = value.floats();
      for (int j = 0; j < bins.length; j++) {
        bins[j] = Math.max(Math.abs(bins[j]), j == 0 ? Float.MIN_VALUE : 0);
      }
      histograms.add(Value.of(bins));
    }
    return histograms;
  }
}
