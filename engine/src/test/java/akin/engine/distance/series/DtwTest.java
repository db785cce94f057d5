package akin.engine.distance.series;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import akin.engine.distance.Bound;
import akin.engine.distance.Indexed;
import akin.engine.distance.Probe;
import akin.engine.file.MemorySections;
import akin.engine.file.Sections;
import akin.engine.kit.DistanceCheck;
import akin.engine.search.Tolerance;
import akin.engine.search.Work;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("simd")
class DtwTest {
  /** Pairs of an origin and a scale. */
  private static final double[][] RANGES = {
    {0, 1}, {0, 1e-6}, {1e6, 1}, {-1e30, 1e24}, {0, 1e-22}, {0, 1e-43}, {0, 1e19}, {0, 1e37}, {5, 0}
  };

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 10, 29, 100})
  void equalsTheTextbookTable(int percent) {
    for (int trial = 0; trial < 72; trial++) {
      double[] range = RANGES[trial % RANGES.length];
      float[] query = walk(1 + random.nextInt(trial % 4 == 0 ? 4 : 70), range);
      float[] row = walk(trial % 2 == 0 ? 1 + random.nextInt(70) : query.length, range);
      assertThat(between(Dtw.of(percent + "%", false), query, row))
          .isEqualTo(textbook(widen(query), widen(row), 1, percent));
      assertThat(between(Dtw.of(percent + ".0", true), query, row))
          .isCloseTo(textbook(zScores(query), zScores(row), 1, percent), within(1e-6));
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "100, 2", "50, 3", "0, 40", "10, 33", "5, 70", "18, 79", "25, 64", "100, 37"})
  void keepsItsPromises(String band, int length) {
    for (double[] range : RANGES) {
      IntSupplier lengths = () -> random.nextInt(5) > 0 ? length : 1 + random.nextInt(length + 9);
      List<Value> rows = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        float[] series = walk(lengths.getAsInt(), range);
        rows.add(Value.of(series));
        series[random.nextInt(series.length)] *= 1.0000002f;
        rows.add(Value.of(series));
      }
      rows.add(Value.of(walk(length, RANGES[random.nextInt(RANGES.length)])));
      DistanceCheck.verify(Dtw.of(band, false), rows, rows.subList(5, 9));
      DistanceCheck.verify(Dtw.of(band, true), rows, rows.subList(5, 9));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void boundsHoldAndBiteOnSuccessiveWindows(boolean normalize) {
    for (double[] range : Arrays.copyOf(RANGES, 3)) {
      float[] series = walk(400, range);
      for (int spike = 0; spike < 3; spike++) {
        series[2 + 45 * spike] += (float) (range[1] * Math.pow(10, 7 + spike));
      }
      Arrays.fill(series, 150, 220, series[150]);
      Values windows = Values.copyOf(Kind.SERIES, List.of(Value.of(series))).windows(0, 4 * 37);
      Dtw dtw = Dtw.of("0", normalize);
      Probe probe = dtw.from(windows.value(300));
      double[] truth = new double[windows.rows()];
      Arrays.setAll(truth, row -> probe.distanceTo(windows, row));
      assertThat(truth[300]).isZero();
      for (Bound bound : probe.bounds()) {
        for (int row = 0; row < truth.length; row++) {
          // Without warping, the bounds fall short only by their slack.
          assertThat(bound.measure().of(windows, row, POSITIVE_INFINITY))
              .isBetween(0.999 * truth[row] - (normalize ? 1e-3 : 0), truth[row]);
        }
      }
    }
  }

  @Test
  void theSketchIsTightWhereEachPointIsAPiece() {
    List<Value> rows = Stream.generate(() -> Value.of(walk(32, RANGES[0]))).limit(40).toList();
    Values values = Values.copyOf(Kind.SERIES, rows);
    Dtw dtw = Dtw.of("10", true);
    Sections sections = new MemorySections(dtw.sketch().build(values, Arena.ofAuto()));
    float[] bounds = new float[Long.SIZE];
    dtw.sketch().bounds(sections, values, rows.getFirst()).fill(bounds, new Work(Tolerance.EXACT));
    Bound keogh = dtw.from(rows.getFirst()).bounds().getFirst();
    for (int row = 0; row < rows.size(); row++) {
      assertThat((double) bounds[row])
          .isCloseTo(keogh.measure().of(values, row, POSITIVE_INFINITY), within(1e-3));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10, 29, 100})
  void warpsAllChannelsAlongOnePath(int percent) {
    for (int trial = 0; trial < 72; trial++) {
      double[] range = RANGES[trial % RANGES.length];
      int channels = 2 + random.nextInt(12);
      float[] query = walks(1 + random.nextInt(trial % 4 == 0 ? 4 : 40), channels, range);
      int length = trial % 2 == 0 ? 1 + random.nextInt(40) : query.length / channels;
      float[] row = walks(length, channels, range);
      assertThat(between(Dtw.of(percent + "%", false, channels), query, row))
          .isEqualTo(textbook(widen(query), widen(row), channels, percent));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0, 1, 2",
    "100, 2, 3",
    "50, 3, 17",
    "0, 20, 2",
    "15, 24, 8",
    "100, 11, 5",
    "9, 6, 70"
  })
  void keepsItsPromisesWithChannels(String band, int length, int channels) {
    for (double[] range : RANGES) {
      List<Value> rows = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        int points = random.nextInt(5) > 0 ? length : 1 + random.nextInt(length + 9);
        float[] series = walks(points, channels, range);
        rows.add(Value.of(series));
        series[random.nextInt(series.length)] *= 1.0000002f;
        rows.add(Value.of(series));
      }
      rows.add(Value.of(walks(length, channels, RANGES[random.nextInt(RANGES.length)])));
      DistanceCheck.verify(Dtw.of(band, false, channels), rows, rows.subList(5, 9));
    }
  }

  @Test
  void theSketchAndEachBoundPruneSeriesWithChannels() {
    List<Value> rows = Stream.generate(() -> Value.of(walks(40, 3, RANGES[0]))).limit(999).toList();
    Values values = Values.copyOf(Kind.SERIES, rows);
    Dtw dtw = Dtw.of("10", false, 3);
    Value query = Value.of(walks(40, 3, RANGES[0]));
    Probe probe = dtw.from(query);
    double[] truth = new double[rows.size()];
    Arrays.setAll(truth, row -> probe.distanceTo(values, row));
    assertThat(new Indexed(dtw, rows).search(query, 1, truth).distances).isLessThan(100);
    double nearest = Arrays.stream(truth).min().orElseThrow();
    for (Bound bound : probe.bounds()) {
      assertThat(IntStream.range(0, rows.size()))
          .filteredOn(row -> bound.measure().of(values, row, nearest) <= nearest)
          .hasSizeBetween(1, 50);
    }
  }

  @Test
  void aLongSeriesNeedsNoLargeTable() {
    float[] series = walk(100_000, RANGES[0]);
    float[] late = series.clone();
    System.arraycopy(series, 0, late, 1, series.length - 1);
    late[late.length - 1] = series[series.length - 1];
    series[series.length - 2] = series[series.length - 1];
    assertThat(between(Dtw.of("0.002", false), series, late)).isZero();
    assertThat(between(Dtw.of(null, true), series, series)).isZero();
  }

  @Test
  void theRadiusIsExactInDecimals() {
    assertThat(Band.parse("7").radius(100, 100)).isEqualTo(7);
    assertThat(Band.parse("11").radius(128, 128)).isEqualTo(15);
    assertThat(Band.parse(".7%").radius(999, 1000)).isEqualTo(7);
    assertThat(Band.parse("5").radius(100, 80)).isEqualTo(20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "%", ".", "-1", "100.1", "five", "NaN", "1e1", "5%%", "5:5"})
  void refusesABandThatIsNoPercentage(String band) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Dtw.of(band, false))
        .withMessageContaining("from 0 to 100");
  }

  private static double between(Dtw dtw, float[] query, float[] row) {
    Values rows = Values.copyOf(Kind.SERIES, List.of(Value.of(row)));
    return dtw.from(Value.of(query)).distanceTo(rows, 0);
  }

  private float[] walk(int length, double[] range) {
    float[] series = new float[length];
    double level = 0;
    for (int i = 0; i < length; i++) {
      level = Math.clamp(level + random.nextGaussian(), -30, 30);
      series[i] = (float) (range[0] + range[1] * level);
    }
    return series;
  }

  private float[] walks(int length, int channels, double[] range) {
    float[] series = new float[length * channels];
    for (int channel = 0; channel < channels; channel++) {
      float[] walk = walk(length, range);
      for (int i = 0; i < length; i++) {
        series[i * channels + channel] = walk[i];
      }
    }
    return series;
  }

  private static double[] widen(float[] series) {
    double[] points = new double[series.length];
    Arrays.setAll(points, i -> series[i]);
    return points;
  }

  private static double[] zScores(float[] series) {
    double[] points = widen(series);
    double mean = Arrays.stream(points).average().orElseThrow();
    double variance = Arrays.stream(points).map(x -> (x - mean) * (x - mean)).sum() / points.length;
    return Arrays.stream(points)
        .map(x -> x == mean ? 0 : (x - mean) / Math.sqrt(variance))
        .toArray();
  }

  private static double textbook(double[] a, double[] b, int channels, int percent) {
    int m = a.length / channels;
    int n = b.length / channels;
    int radius = Math.max(Math.ceilDiv(percent * Math.max(m, n), 100), Math.abs(m - n));
    double[][] table = new double[m + 1][n + 1];
    Arrays.stream(table).forEach(row -> Arrays.fill(row, POSITIVE_INFINITY));
    table[0][0] = 0;
    for (int i = 0; i < m; i++) {
      for (int j = Math.max(0, i - radius); j <= Math.min(n - 1, i + radius); j++) {
        double pair = 0;
        for (int channel = 0; channel < channels; channel++) {
          double difference = a[i * channels + channel] - b[j * channels + channel];
          pair += difference * difference;
        }
        double before = Math.min(table[i][j], Math.min(table[i][j + 1], table[i + 1][j]));
        table[i + 1][j + 1] = before + pair;
      }
    }
    return Math.sqrt(table[m][n]);
  }
}
