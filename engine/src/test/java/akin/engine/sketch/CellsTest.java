package akin.engine.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.engine.sketch.Region.Norm;
import akin.engine.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("simd")
class CellsTest {
  private SplittableRandom random = new SplittableRandom(1);

  /** The true keys are multiples of the rows, so their floats are rounded and some overflow. */
  @ParameterizedTest
  @EnumSource
  void neverExceedsTheNormOfTheGaps(Cloud cloud) {
    random = new SplittableRandom(cloud.name().hashCode());
    for (Norm norm : Norm.values()) {
      int length = new int[] {1, 2, 7, 65}[random.nextInt(4)];
      List<Value> rows = cloud.draw(random, length == 65 ? 4 : 70, length);
      for (Value query : cloud.queries(random, rows)) {
        float[] other = random.nextBoolean() ? query.floats() : rows.get(1).floats();
        float[] centre = query.floats();
        Cloud weights = random.nextInt(4) == 0 ? Cloud.WILD : Cloud.SPARSE;
        float[] signed = weights.draw(random, 1, length).getFirst().floats();
        Region region =
            new Region(
                floats(length, j -> 1.7 * Math.min(centre[j], other[j])),
                floats(length, j -> 1.7 * Math.max(centre[j], other[j])),
                floats(length, j -> Math.abs(signed[j])),
                norm,
                random.nextInt(4) == 0 ? 0.25 : 0);
        Function<Value, float[]> key = row -> floats(length, j -> 1.7 * row.floats()[j]);
        float[] bounds = Cloud.bounds(new Cells("test", key, _ -> region), rows, query);
        for (int row = 0; row < rows.size(); row++) {
          assertThat((double) bounds[row])
              .isFinite()
              .isLessThanOrEqualTo(norm(region, rows.get(row), 1.7));
        }
      }
    }
  }

  /** There are more rows than the sample has, and it misses most of the rare values. */
  @ParameterizedTest
  @EnumSource
  void holdsSixteenValuesExactly(Norm norm) {
    List<Value> rows = new ArrayList<>();
    for (int row = 0; row < 4500; row++) {
      rows.add(vector(3, _ -> random.nextInt(random.nextInt(200) == 0 ? 16 : 3) * 7 % 16));
    }
    assertTight(rows, vector(3, j -> 3.3 * j), norm, 0.97, 0.05);
  }

  @ParameterizedTest
  @EnumSource
  void losesLittleMoreThanACellDespiteOutliers(Norm norm) {
    List<Value> rows = new ArrayList<>();
    for (int row = 0; row < 200; row++) {
      double scale = row == 77 ? 1e30 : 1e-30;
      rows.add(vector(70, _ -> scale * random.nextDouble()));
    }
    Value query = vector(70, _ -> 1e-30 * random.nextDouble());
    float[] bounds = Cloud.bounds(cells(norm), rows, query);
    double cell = norm(Region.around(new float[70], 1, norm, 0), vector(70, _ -> 1e-30 / 12), 1);
    for (int row = 0; row < rows.size(); row++) {
      double exact = norm(Region.around(query.floats(), 1, norm, 0), rows.get(row), 1);
      assertThat((double) bounds[row]).isBetween(row == 77 ? 0 : exact - 2 * cell, exact);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"L1", "L2"})
  void tellsRowsApartForAQueryFarFromAll(Norm norm) {
    assertTight(Cloud.LATTICE.draw(random, 100, 5), vector(5, _ -> 1000), norm, 1, 0.1);
  }

  @Test
  void aCommonValueHasItsOwnCell() {
    List<Value> rows = new ArrayList<>();
    for (int row = 0; row < 3000; row++) {
      rows.add(vector(1, _ -> random.nextInt(4) == 0 ? 0 : random.nextGaussian()));
    }
    rows.set(0, Value.of(0f));
    assertThat(Cloud.bounds(cells(Norm.L1), rows, Value.of(0.01f))[0]).isGreaterThan(0.009f);
    assertThat(Cloud.bounds(cells(Norm.L1), rows, Value.of(-0.01f))[0]).isGreaterThan(0.009f);
  }

  @Test
  void valuesThatTheSampleMissedMayComeInAnyOrder() {
    List<Value> rows = new ArrayList<>(Collections.nCopies(8192, Value.of(9f)));
    for (int i = 0; i < 16; i++) {
      rows.set(8 * i, Value.of(i * 7 % 16 + 0f));
      rows.set(8 * i + 800, rows.get(8 * i));
    }
    assertTight(rows, Value.of(0f), Norm.L1, 1, 0.01);
    assertTight(rows, Value.of(15f), Norm.L1, 1, 0.01);
  }

  @Test
  void takesTheLongestKeys() {
    List<Value> rows = Cloud.LATTICE.draw(random, 5, 16_384);
    assertTight(rows, rows.getFirst(), Norm.L1, 0.97, 0.01);
  }

  @Test
  void refusesKeysAndRegionsOfOtherLengths() {
    List<Value> rows = List.of(Value.of(1f, 2f));
    assertThatThrownBy(() -> Cloud.bounds(cells(Norm.L1), rows, Value.of(1f)))
        .hasMessageContaining("needs 2 lows");
    Cells ragged = new Cells("ragged", row -> new float[(int) row.floats()[0]], _ -> null);
    assertThatThrownBy(() -> Cloud.bounds(ragged, List.of(Value.of(1f), Value.of(2f)), Value.of()))
        .hasMessageContaining("must have one length");
  }

  private static void assertTight(
      List<Value> rows, Value query, Norm norm, double share, double loss) {
    float[] bounds = Cloud.bounds(cells(norm), rows, query);
    double[] exact =
        rows.stream()
            .mapToDouble(row -> norm(Region.around(query.floats(), 1, norm, 0), row, 1))
            .toArray();
    for (int row = 0; row < rows.size(); row++) {
      assertThat((double) bounds[row]).isBetween(share * exact[row] - loss, exact[row]);
    }
  }

  private static Cells cells(Norm norm) {
    return Cells.ofCoordinates(query -> Region.around(query, 1, norm, 0));
  }

  /** Takes an infinite end of the region for the least value that overflows. */
  private static double norm(Region region, Value row, double factor) {
    float[] key = row.floats();
    double total = 0;
    for (int j = 0; j < key.length; j++) {
      double low = Math.min(region.low()[j], Float.MAX_VALUE);
      double high = Math.max(region.high()[j], -Float.MAX_VALUE);
      double x = factor * key[j];
      double gap = region.weights()[j] * Math.abs(x - Math.clamp(x, low, high));
      total =
          switch (region.norm()) {
            case L1 -> total + gap;
            case L2 -> Math.hypot(total, gap);
            case LINF -> Math.max(total, gap);
          };
    }
    return total * (1 - 1e-6) - region.slack();
  }

  private static Value vector(int length, IntToDoubleFunction entry) {
    return Value.of(floats(length, entry));
  }

  private static float[] floats(int length, IntToDoubleFunction entry) {
    float[] floats = new float[length];
    IntStream.range(0, length).forEach(j -> floats[j] = (float) entry.applyAsDouble(j));
    return floats;
  }
}
