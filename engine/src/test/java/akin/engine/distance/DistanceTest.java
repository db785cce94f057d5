package akin.engine.distance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import akin.engine.Corpus;
import akin.engine.kernel.ExactKernel;
import com.google.common.base.Splitter;
import com.google.common.primitives.Floats;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  /** This runs at each vector width, so all widths give the same bits. */
  @ParameterizedTest
  @MethodSource("dimensions")
  void kernelSumsInTheOrderOfItsScalarTwin(int dimension) {
    for (int trial = 0; trial < 2000; trial++) {
      float[] x = gaussian(dimension);
      assertThat(ExactKernel.squaredDistance(new double[dimension], MemorySegment.ofArray(x), 0, 1))
          .isEqualTo(ExactKernel.squaredNorm(x));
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
    double[] matrix =
        Splitter.on(' ').splitToStream(entries).mapToDouble(Double::parseDouble).toArray();
    assertThatThrownBy(() -> Distances.named("quadratic", 2, matrix))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }

  private static double between(Distance distance, float[] x, float[] y) {
    return distance.from(x).distanceTo(Corpus.row(y), 0);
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
