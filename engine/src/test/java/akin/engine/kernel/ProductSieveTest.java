package akin.engine.kernel;

import static akin.engine.kernel.ProductSieve.PANEL;
import static akin.engine.kernel.ProductSieve.RUN;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("simd")
class ProductSieveTest {
  /** Each query has one row exactly at its reach, and half the queries are that row. */
  @ParameterizedTest
  @MethodSource("akin.engine.LocalCursorTest#seeds")
  void aRowWithinReachPassesAndMostOthersDoNot(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int length = new int[] {32, 64, 320, 1024}[(int) (seed % 4)];
    int width = 32 * random.nextInt(1, length / 32 + 1);
    // Steps of 1 in so fine a range leave whole queries unmoved, so only the margins cover
    // rounding.
    boolean fine = seed % 3 == 0;
    float[] steps = new float[length];
    for (int j = 0; j < length; j++) {
      steps[j] = fine ? 1 : random.nextFloat(0.5f, 1);
    }
    byte[] codes = new byte[RUN * length];
    for (int i = 0; i < codes.length; i++) {
      // The last rows are long enough to overflow.
      codes[i] = (byte) Math.round(random.nextGaussian() * (i / length < RUN - 20 ? 15 : 60));
    }
    int lanes = random.nextInt(50, 100);
    ProductSieve sieve = new ProductSieve(lanes, steps, fine ? 0x1p17 : 400.0 * width);
    float[][] points = new float[lanes][length];
    double[] reaches = new double[lanes];
    for (int lane = 0; lane < lanes; lane++) {
      int row = random.nextInt(RUN);
      double spread = lane % 2 * random.nextDouble(6);
      for (int j = 0; j < length; j++) {
        points[lane][j] =
            (float) (codes[row * length + j] * steps[j] + spread * random.nextGaussian());
      }
      reaches[lane] = distance(points[lane], codes, row, steps, width);
      sieve.setQuery(lane, sieve.new Query(points[lane]), reaches[lane]);
    }
    sieve.start(width);
    for (int row = 0; row < RUN; row++) {
      sieve.setRow(row, MemorySegment.ofArray(codes), (long) row * length, 0);
    }
    int[] passed = new int[RUN];
    int count = 0;
    for (int lane = 0; lane < lanes; lane++) {
      sieve.sift(lane - lane % PANEL, lanes - lane + lane % PANEL, passed);
      for (int row = 0; row < RUN; row++) {
        double distance = distance(points[lane], codes, row, steps, width);
        boolean passes = ((passed[row] >>> (lane % PANEL)) & 1) != 0;
        count += passes ? 1 : 0;
        if (distance <= reaches[lane]) {
          assertThat(passes).isTrue();
          assertThat(Math.sqrt(sieve.squared(row, lane)) - sieve.error(row, lane))
              .isLessThanOrEqualTo(distance);
        }
      }
    }
    assertThat(count).isLessThan(RUN * lanes / 2);
  }

  private static double distance(float[] point, byte[] codes, int row, float[] steps, int width) {
    double sum = 0;
    for (int j = 0; j < width; j++) {
      sum += Math.pow((double) point[j] - codes[row * steps.length + j] * steps[j], 2);
    }
    return Math.sqrt(sum);
  }
}
