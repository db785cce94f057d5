package akin.engine.kit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.engine.distance.Bound;
import akin.engine.distance.L1;
import akin.engine.distance.MetricDistance;
import akin.engine.distance.Probe;
import akin.engine.distance.VectorDistance;
import akin.engine.sketch.Cells;
import akin.engine.sketch.Cloud;
import akin.engine.sketch.Region;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DistanceCheckTest {
  enum Flaw {
    NONE,
    BOUND,
    SKETCH,
    GIVES_UP_AT_THE_LIMIT,
    NO_METRIC
  }

  private final List<Value> rows = Cloud.LATTICE.draw(new SplittableRandom(1), 40, 4);

  @Test
  void passesASoundDistance() {
    DistanceCheck.verify(new Flawed(Flaw.NONE), rows, rows);
  }

  @ParameterizedTest
  @CsvSource({
    "BOUND, the bound whole overestimates",
    "SKETCH, the bound cells overestimates",
    "GIVES_UP_AT_THE_LIMIT, disagrees with distanceTo",
    "NO_METRIC, triangle inequality"
  })
  void namesTheBrokenPromise(Flaw flaw, String promise) {
    assertThatThrownBy(() -> DistanceCheck.verify(new Flawed(flaw), rows, rows))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(promise);
  }

  /** The L1 distance, with one mistake. */
  private record Flawed(Flaw flaw) implements VectorDistance, MetricDistance {
    @Override
    public Probe from(float[] query) {
      Probe l1 = new L1().from(query);
      return new Probe() {
        @Override
        public double distanceTo(Values values, int row) {
          return Math.pow(l1.distanceTo(values, row), flaw == Flaw.NO_METRIC ? 2 : 1);
        }

        @Override
        public double distanceWithin(Values values, int row, double limit) {
          double distance = distanceTo(values, row);
          boolean givesUp =
              flaw == Flaw.GIVES_UP_AT_THE_LIMIT ? distance >= limit : distance > limit;
          return givesUp ? Double.POSITIVE_INFINITY : distance;
        }

        @Override
        public List<Bound> bounds() {
          double factor = flaw == Flaw.BOUND ? Math.nextUp(1.0) : 1;
          return List.of(
              new Bound("whole", 1, (values, row, _) -> factor * l1.distanceTo(values, row)));
        }
      };
    }

    @Override
    public Sketch sketch() {
      float weight = flaw == Flaw.SKETCH ? 1.05f : 1;
      return Cells.ofCoordinates(query -> Region.around(query, weight, Region.Norm.L1, 0));
    }

    @Override
    public double cost(Values values) {
      return 1;
    }

    @Override
    public double roundoff(Value value) {
      return new L1().roundoff(value);
    }
  }
}
