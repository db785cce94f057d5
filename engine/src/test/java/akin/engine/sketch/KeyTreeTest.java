package akin.engine.sketch;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.file.MemorySections;
import akin.engine.search.BoundCursor;
import akin.engine.search.MinHeap;
import akin.engine.search.Tolerance;
import akin.engine.search.Work;
import akin.engine.sketch.Region.Norm;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("simd")
class KeyTreeTest {
  private final Random random = new Random(1);
  private final Work work = new Work(Tolerance.EXACT);

  @ParameterizedTest
  @CsvSource({"1, L2", "16, LINF", "17, L2", "256, L2", "257, LINF", "4100, LINF"})
  void yieldsEachRowOnceInTheOrderOfItsNorm(int count, Norm norm) {
    Values rows = points(count, 1);
    Region region = region(norm);
    RowBounds bounds = bounds(rows, region);
    float[] filled = new float[count + Long.SIZE];
    bounds.fill(filled, work);
    BoundCursor cursor = bounds.open(count, 1, work);
    MinHeap yielded = new MinHeap();
    int[] times = new int[count];
    for (double floor; (floor = cursor.lowerBound()) < Double.POSITIVE_INFINITY; ) {
      cursor.advance(Double.POSITIVE_INFINITY, yielded);
      while (!yielded.isEmpty()) {
        double bound = yielded.lowestKey();
        int row = yielded.removeLowest();
        double exact = norm(region, rows.floats(row));
        assertThat(bound).isBetween(floor, cursor.lowerBound());
        assertThat(bound).isBetween(0.9999 * exact - 1e-6, exact);
        assertThat(filled[row]).isEqualTo((float) bound);
        times[row]++;
      }
    }
    assertThat(times).containsOnly(1);
  }

  @ParameterizedTest
  @CsvSource({"1e38, L2", "1e38, LINF", "1e19, L2", "1e-22, L2", "1e-44, LINF"})
  void boundsHoldAtTheEndsOfTheFloats(float scale, Norm norm) {
    Values rows = points(100, scale);
    Region region = Region.around(points(1, scale).floats(0), 0.3f, norm, 0);
    float[] filled = new float[128];
    bounds(rows, region).fill(filled, work);
    for (int row = 0; row < rows.rows(); row++) {
      assertThat((double) filled[row]).isBetween(0.0, norm(region, rows.floats(row)));
    }
  }

  @Test
  void readsLittleToFindWhatIsNear() {
    Values rows = points(8000, 1);
    Region region = Region.around(rows.floats(0), 1, Norm.L2, 0);
    BoundCursor cursor = bounds(rows, region).open(rows.rows(), 1, work);
    MinHeap yielded = new MinHeap();
    while (cursor.lowerBound() <= 0.3) {
      cursor.advance(0.3, yielded);
    }
    int[] found =
        IntStream.generate(() -> yielded.isEmpty() ? -1 : yielded.removeLowest())
            .takeWhile(row -> row >= 0)
            .toArray();
    assertThat(found)
        .containsExactlyInAnyOrder(
            IntStream.range(0, 8000)
                .filter(row -> norm(region, rows.floats(row)) <= 0.3)
                .toArray());
    assertThat(work.siftedBytes).isLessThan(rows.data().byteSize() / 8);
  }

  private static RowBounds bounds(Values rows, Region region) {
    Sketch tree = new KeyTree("points", Value::floats, _ -> region);
    return tree.bounds(new MemorySections(tree.build(rows, Arena.ofAuto())), rows, rows.value(0));
  }

  /** The last coordinate is rich in ties. */
  private Values points(int count, float scale) {
    Stream<Value> points =
        Stream.generate(
            () ->
                Value.of(
                    scale * random.nextFloat(-3, 3),
                    scale * random.nextFloat(-3, 3),
                    scale * random.nextInt(-3, 3)));
    return Values.copyOf(Kind.VECTOR, points.limit(count).toList());
  }

  private static Region region(Norm norm) {
    float[] low = {-1, 0.5f, Float.NEGATIVE_INFINITY};
    return new Region(low, new float[] {-0.5f, 0.5f, 0}, new float[] {1, 2, 0.25f}, norm, 0);
  }

  private static double norm(Region region, float[] key) {
    double[] gaps = new double[key.length];
    for (int j = 0; j < key.length; j++) {
      double inside = Math.clamp(key[j], region.low()[j], region.high()[j]);
      gaps[j] = region.weights()[j] * Math.abs(key[j] - inside);
    }
    return region.norm() == Norm.L2
        ? Arrays.stream(gaps).reduce(0, Math::hypot)
        : Arrays.stream(gaps).max().orElseThrow();
  }
}
