package akin.engine.distance.emd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import akin.engine.distance.Distance;
import akin.engine.distance.MetricDistance;
import akin.engine.distance.Probe;
import akin.engine.kit.DistanceCheck;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmdTest {
  @ParameterizedTest
  @EnumSource
  void equalsTheTextbookSolution(Grounds ground) {
    for (int bins : new int[] {1, 2, 7, 20}) {
      double[] matrix = ground.matrix(bins);
      assertAgrees(Emd.of(bins, matrix), matrix, histograms(bins, 14));
    }
  }

  @Tag("simd")
  @ParameterizedTest
  @EnumSource
  void keepsItsPromises(Grounds ground) {
    assertThat(Emd.of(20, ground.matrix(20)) instanceof MetricDistance).isEqualTo(ground.metric);
    for (int bins : new int[] {1, 3, 20, 70}) {
      List<Value> rows = histograms(bins, bins > 20 ? 7 : 14);
      DistanceCheck.verify(
          Emd.of(bins, ground.matrix(bins)), rows, rows.subList(0, bins > 20 ? 3 : 7));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 20, 45})
  void withoutAMatrixTheBinsLieOnALine(int bins) {
    Distance line = Emd.of(bins, new double[0]);
    assertThat(line).isInstanceOf(MetricDistance.class);
    assertAgrees(line, lineMatrix(bins), histograms(bins, 7));
    DistanceCheck.verify(line, histograms(bins, 100), histograms(bins, 14));
  }

  @Test
  void solvesTheLargestProblemsLikeTheClosedForm() {
    List<Value> rows = histograms(512, 7);
    Distance line = Emd.of(512, new double[0]);
    Distance general = Emd.of(512, lineMatrix(512));
    for (Value row : rows) {
      assertThat(between(general, rows.getFirst(), row))
          .isCloseTo(between(line, rows.getFirst(), row), within(1e-9));
    }
  }

  @Tag("simd")
  @Test
  void theLastBoundComesCloseToTheDistance() {
    List<Value> rows = histograms(49, 21);
    Values values = Values.copyOf(Kind.VECTOR, rows);
    Probe probe = Emd.of(49, Grounds.EUCLIDEAN.matrix(49)).from(rows.getFirst());
    for (int row = 1; row < rows.size(); row++) {
      assertThat(probe.bounds().getLast().measure().of(values, row, Double.POSITIVE_INFINITY))
          .isGreaterThan(0.6 * probe.distanceTo(values, row) - 1e-4);
    }
  }

  @Test
  void massDoesNotMatter() {
    Distance distance = Emd.of(3, Grounds.SQUARED.matrix(3));
    assertThat(between(distance, Value.of(1, 2, 4), Value.of(7, 14, 28))).isZero();
  }

  @Test
  void refusesWhatIsNoGroundDistance() {
    assertRefused("has 3 entries, but 2 dimensions need 4", 0, 1, 1);
    assertRefused("-1.0 at row 0, column 1", 0, -1, -1, 0);
    assertRefused("NaN at row 1, column 0", 0, 1, Double.NaN, 0);
    assertRefused("Infinity at row 0, column 1", 0, Double.POSITIVE_INFINITY, 1, 0);
    assertRefused("row 1, column 1, but the distance from a bin to itself", 0, 1, 1, 2);
    assertRefused("row 0, column 1, but it must be symmetric", 0, 1, 2, 0);
  }

  @Test
  void refusesWhatIsNoHistogram() {
    Distance distance = Emd.of(2, new double[0]);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> distance.check(Value.of(2, -1)))
        .withMessageContaining("negative at index 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> distance.check(Value.of(0, -0f)))
        .withMessageContaining("all zeros");
  }

  private static void assertRefused(String reason, double... matrix) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Emd.of(2, matrix))
        .withMessageContaining(reason);
  }

  private static void assertAgrees(Distance distance, double[] matrix, List<Value> rows) {
    double tolerance = 1e-12 * Arrays.stream(matrix).max().orElseThrow();
    for (int i = 0; i < rows.size(); i++) {
      Value one = rows.get(i);
      assertThat(between(distance, one, one)).isZero();
      for (Value other : rows.subList(0, i)) {
        assertThat(between(distance, one, other))
            .isEqualTo(between(distance, other, one))
            .isCloseTo(
                Transport.leastCost(matrix, one.floats(), other.floats()), within(tolerance));
      }
    }
  }

  private static double between(Distance distance, Value query, Value row) {
    return distance.from(query).distanceTo(Values.copyOf(Kind.VECTOR, List.of(row)), 0);
  }

  private static double[] lineMatrix(int bins) {
    double[] matrix = new double[bins * bins];
    Arrays.setAll(matrix, entry -> Math.abs(entry / bins - entry % bins));
    return matrix;
  }

  /** Equal masses make degenerate problems. */
  private static List<Value> histograms(int bins, int count) {
    Random random = new Random(31L * bins + count);
    List<Value> histograms = new ArrayList<>();
    float[] masses = new float[bins];
    for (int i = 0; i < count; i++) {
      for (int bin = 0; bin < bins; bin++) {
        masses[bin] =
            switch (i % 7) {
              case 0 -> random.nextFloat();
              case 1 -> Math.nextUp(masses[bin]);
              case 2 -> random.nextInt(2);
              case 3 -> 1 - masses[bin];
              case 4 -> random.nextInt(8) == 0 ? Float.MAX_VALUE : -0f;
              case 5 -> Math.scalb(1f, random.nextInt(-149, 0));
              default -> Float.MIN_VALUE * random.nextInt(3);
            };
      }
      masses[random.nextInt(bins)] += Float.MIN_VALUE;
      histograms.add(Value.of(masses));
    }
    return histograms;
  }
}
