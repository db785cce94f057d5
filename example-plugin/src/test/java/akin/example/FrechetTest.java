package akin.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import akin.engine.distance.Distance;
import akin.engine.distance.DistanceSpec;
import akin.engine.distance.Distances;
import akin.engine.kit.DistanceCheck;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrechetTest {
  private final Distance frechet = Distances.named(new DistanceSpec("frechet", 0));
  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @CsvSource({"0, 1", "1e7, 3", "0, 1e-43", "3e38, 1e36"})
  void keepsItsPromises(double origin, double step) {
    List<Value> rows = tracks(80, origin, step);
    DistanceCheck.verify(frechet, rows, rows);
    DistanceCheck.verify(frechet, rows, tracks(20, origin, step));
  }

  @Test
  void isTheShortestLeashOfAllWalks() {
    List<Value> tracks = tracks(40, 0, 1);
    Values rows = Values.copyOf(Kind.SERIES, tracks);
    for (int row = 1; row < rows.rows(); row++) {
      Value query = tracks.get(row - 1);
      assertThat(frechet.from(query).distanceTo(rows, row))
          .isCloseTo(leash(query.floats(), 0, rows.floats(row), 0), within(1e-12));
    }
  }

  @Test
  void refusesHalfAPointAndOptions() {
    assertThatThrownBy(() -> frechet.check(Value.of(1f, 2f, 3f))).hasMessageContaining("pairs");
    assertThatThrownBy(() -> Distances.named(new DistanceSpec("frechet:2", 0)))
        .hasMessageContaining("no options");
  }

  private static double leash(float[] a, int i, float[] b, int j) {
    if (i == a.length || j == b.length) {
      return i == a.length && j == b.length ? 0 : Double.POSITIVE_INFINITY;
    }
    double rest =
        Math.min(leash(a, i + 2, b, j + 2), Math.min(leash(a, i + 2, b, j), leash(a, i, b, j + 2)));
    return Math.max(rest, Math.hypot((double) a[i] - b[j], (double) a[i + 1] - b[j + 1]));
  }

  /** Walks on a grid, so that many distances equal their bounds. */
  private List<Value> tracks(int count, double origin, double step) {
    return Stream.generate(() -> track(origin, step)).limit(count).toList();
  }

  private Value track(double origin, double step) {
    float[] track = new float[2 * random.nextInt(1, 8)];
    for (int i = 0; i < track.length; i++) {
      track[i] = (float) ((i < 2 ? origin : track[i - 2]) + step * random.nextInt(-2, 3));
    }
    return Value.of(track);
  }
}
