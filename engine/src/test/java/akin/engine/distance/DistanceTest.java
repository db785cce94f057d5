package akin.engine.distance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import akin.engine.kernel.ExactKernel;
import akin.engine.kernel.ExactTerms;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import com.google.common.base.Splitter;
import com.google.common.primitives.Floats;
import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("simd")
class DistanceTest {
  private static final MathContext PRECISE = MathContext.DECIMAL128;
  private final SplittableRandom random = new SplittableRandom(1);

  static IntStream dimensions() {
    return IntStream.of(1, 2, 7, 8, 9, 31, 32, 33, 47, 100, 166);
  }

  @ParameterizedTest
  @MethodSource("dimensions")
  void matchesExactArithmetic(int dimension) {
    float[] x = gaussian(dimension);
    float[] y = gaussian(dimension);
    double[] identity = new double[dimension * dimension];
    double[] matrix = new double[dimension * dimension];
    Arrays.setAll(identity, i -> i / dimension == i % dimension ? 1 : 0);
    Arrays.setAll(matrix, i -> Math.pow(0.8, Math.abs(i / dimension - i % dimension)));
    float[] zero = new float[dimension];
    BigDecimal xx = form(x, zero, identity);
    BigDecimal yy = form(y, zero, identity);
    BigDecimal twiceDot = xx.add(yy).subtract(form(x, y, identity));
    double cosine = twiceDot.divide(xx.multiply(yy).sqrt(PRECISE), PRECISE).doubleValue() / 2;

    assertThat(between(new L2(), x, y))
        .isCloseTo(form(x, y, identity).sqrt(PRECISE).doubleValue(), within(1e-13));
    assertThat(between(new Dot(), x, y)).isCloseTo(-twiceDot.doubleValue() / 2, within(1e-13));
    assertThat(between(new Cosine(), x, y)).isCloseTo(1 - cosine, within(1e-14));
    assertThat(between(new Quadratic(dimension, matrix), x, y))
        .isCloseTo(form(x, y, matrix).sqrt(PRECISE).doubleValue(), within(1e-13));
  }

  @ParameterizedTest
  @MethodSource("dimensions")
  void matchesTheTextbook(int dimension) {
    float[] x = gaussian(dimension);
    float[] y = gaussian(dimension);
    double[] weights = random.doubles(dimension).toArray();
    double[] gaps =
        IntStream.range(0, dimension).mapToDouble(i -> gap(x, y, i).abs().doubleValue()).toArray();
    double squares =
        IntStream.range(0, dimension).mapToDouble(i -> weights[i] * gaps[i] * gaps[i]).sum();
    assertThat(between(new L1(), x, y)).isCloseTo(Arrays.stream(gaps).sum(), within(1e-12));
    assertThat(between(new Linf(), x, y)).isEqualTo(Arrays.stream(gaps).max().orElseThrow());
    assertThat(between(new WeightedL2(weights), x, y)).isCloseTo(Math.sqrt(squares), within(1e-13));
  }

  @ParameterizedTest
  @MethodSource("dimensions")
  void intersectionIsOneLessTheSumOfMinima(int dimension) {
    int[] x = random.ints(dimension, 1, 9).toArray();
    int[] y = random.ints(dimension, 1, 900).toArray();
    double massX = Arrays.stream(x).sum();
    double massY = Arrays.stream(y).sum();
    double minima =
        IntStream.range(0, dimension).mapToDouble(i -> Math.min(x[i] / massX, y[i] / massY)).sum();
    float[] a = Floats.toArray(Ints.asList(x));
    float[] b = Floats.toArray(Ints.asList(y));
    assertThat(between(new Intersection(), a, b)).isCloseTo(1 - minima, within(1e-14));
    assertThat(between(new Intersection(), b, b)).isEqualTo(0.0);
  }

  /** Stored indexes and reported distances both rest on these bits. */
  @ParameterizedTest
  @MethodSource("dimensions")
  void quadraticFormsKeepTheOrderOfPlainLoops(int dimension) {
    double[] matrix = new double[dimension * dimension];
    Arrays.setAll(matrix, i -> Math.pow(0.8, Math.abs(i / dimension - i % dimension)));
    float[] x = gaussian(dimension);
    x[dimension / 2] = 0;
    double[][] factor = new double[dimension][dimension];
    double[] image = new double[dimension];
    double[] product = new double[dimension];
    for (int i = 0; i < dimension; i++) {
      for (int j = 0; j <= i; j++) {
        double rest = matrix[i * dimension + j] + (i == j ? 1e-13 * dimension : 0);
        for (int k = 0; k < j; k++) {
          rest -= factor[i][k] * factor[j][k];
        }
        factor[i][j] = i == j ? Math.sqrt(rest) : rest / factor[j][j];
        image[j] += x[i] * factor[i][j];
        product[j] += x[i] * (matrix[i * dimension + j] * (i == j ? 1 : 2));
      }
    }
    double form =
        IntStream.range(0, dimension).mapToDouble(i -> product[i] * x[i]).reduce(0, Double::sum);
    float[] zero = new float[dimension];
    assertThat(new Quadratic(dimension, matrix).embed(x)).isEqualTo(image);
    assertThat(between(new Quadratic(dimension, matrix), x, zero)).isEqualTo(Math.sqrt(form));
    assertThat(between(new QueryQuadratic(dimension, matrix), x, zero)).isEqualTo(Math.sqrt(form));
  }

  /** This runs at each vector width, so all widths give the same bits. */
  @ParameterizedTest
  @MethodSource("dimensions")
  void kernelSumsInTheOrderOfItsScalarTwin(int dimension) {
    for (int trial = 0; trial < 300; trial++) {
      float[] x = gaussian(dimension);
      assertThat(ExactKernel.squaredDistance(new double[dimension], row(x).data(), 0, 1))
          .isEqualTo(ExactKernel.squaredNorm(x));
      for (int i = 0; i < dimension; i++) {
        x[i] = Math.scalb(x[i], random.nextInt(40));
      }
      assertThat(ExactTerms.sumOfGaps(new double[dimension], row(x).data(), 0, 1))
          .isEqualTo(ExactTerms.mass(x));
    }
  }

  @ParameterizedTest
  @MethodSource("dimensions")
  void cosineOfAVectorWithItselfIsExactlyZero(int dimension) {
    for (int trial = 0; trial < 100; trial++) {
      float[] x = gaussian(dimension);
      assertThat(between(new Cosine(), x, x)).isEqualTo(0.0);
    }
  }

  @Test
  void nothingCancelsFarFromTheOrigin() {
    float[] a = {10_000, 10_000};
    float[] b = {10_000, 10_001};
    assertThat(between(new L2(), a, b)).isEqualTo(1);
    assertThat(between(new L2(), b, a)).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "1 2 2 1, not positive semi-definite",
    "1 0.5 0 1, not symmetric",
    "0 0 0 0, zero",
    "1 0 0 NaN, NaN",
    "1 0 0, has 3 entries"
  })
  void refusesMatricesThatDefineNoDistance(String entries, String reason) {
    assertRefused(() -> new Quadratic(2, numbers(entries)), reason);
    assertRefused(() -> new QueryQuadratic(2, numbers(entries)), reason);
  }

  @ParameterizedTest
  @CsvSource({
    "1 -1e-300, position 1 is negative",
    "NaN 1, position 0 is NaN",
    "1 1 Infinity, position 2",
    "1e39 1, beyond 3.4e38",
    "0 0, all zero",
    "1 1 1, 'has 2 dimensions, but there are 3 weights'"
  })
  void refusesWeightsThatDefineNoDistance(String weights, String reason) {
    assertRefused(() -> new WeightedL2(numbers(weights)).check(Value.of(1f, 2f)), reason);
  }

  @Test
  void intersectionRefusesWhatIsNoHistogram() {
    assertRefused(
        () -> new Intersection().check(Value.of(2f, -1f)), "negative entry at position 1");
    assertRefused(() -> new Intersection().check(Value.of(0f, -0f)), "no mass");
  }

  private static void assertRefused(ThrowingCallable call, String reason) {
    assertThatThrownBy(call)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }

  private static double[] numbers(String text) {
    return Splitter.on(' ').splitToStream(text).mapToDouble(Double::parseDouble).toArray();
  }

  private static double between(VectorDistance distance, float[] x, float[] y) {
    return distance.from(x).distanceTo(row(y), 0);
  }

  private static Values row(float[] vector) {
    return Values.copyOf(Kind.VECTOR, List.of(Value.of(vector)));
  }

  private static BigDecimal form(float[] x, float[] y, double[] matrix) {
    BigDecimal sum = BigDecimal.ZERO;
    for (int i = 0; i < matrix.length; i++) {
      sum =
          sum.add(
              new BigDecimal(matrix[i])
                  .multiply(gap(x, y, i / x.length))
                  .multiply(gap(x, y, i % x.length)));
    }
    return sum;
  }

  private static BigDecimal gap(float[] x, float[] y, int i) {
    return new BigDecimal(x[i]).subtract(new BigDecimal(y[i]));
  }

  private float[] gaussian(int dimension) {
    return Floats.toArray(Stream.generate(random::nextGaussian).limit(dimension).toList());
  }
}
