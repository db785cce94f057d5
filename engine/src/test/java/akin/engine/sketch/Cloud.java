package akin.engine.sketch;

import akin.engine.file.MemorySections;
import akin.engine.kernel.Layouts;
import akin.engine.search.Tolerance;
import akin.engine.search.Work;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded vectors that are hard on bounds. */
public enum Cloud {
  GAUSSIAN,
  LATTICE,
  SPARSE,
  FAR_FROM_ORIGIN,
  SUBNORMAL,
  HUGE,
  OUTLIERS,
  /** Each entry has a magnitude of its own, from 1e-38 to 1e38. */
  WILD,
  /** All on the diagonal, where most bounds equal their distances. */
  LINE,
  CONSTANT;

  /** Returns vectors of which some are copies. */
  public List<Value> draw(SplittableRandom random, int count, int dimension) {
    List<Value> values = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      double place = random.nextGaussian();
      float[] vector = new float[dimension];
      for (int j = 0; j < dimension; j++) {
        vector[j] = (float) entry(random, row, place);
      }
      values.add(row % 7 == 6 ? values.get(random.nextInt(row)) : Value.of(vector));
    }
    return values;
  }

  private double entry(SplittableRandom random, int row, double place) {
    return switch (this) {
      case GAUSSIAN -> random.nextGaussian();
      case LATTICE -> random.nextInt(-2, 3);
      case SPARSE -> random.nextInt(5) == 0 ? random.nextExponential() : 0;
      case FAR_FROM_ORIGIN -> 1e7 + 20 * random.nextGaussian();
      case SUBNORMAL -> 1e-43 * random.nextGaussian();
      case HUGE -> Float.MAX_VALUE * random.nextDouble(-1, 1);
      case OUTLIERS -> random.nextGaussian() * (row % 50 == 1 ? 1e25 : 1);
      case WILD -> random.nextDouble(-1, 1) * Math.pow(10, random.nextInt(-38, 39));
      case LINE -> 100 + place;
      case CONSTANT -> 3;
    };
  }

  /** Returns a few of the rows, new vectors like them, and one vector of every other cloud. */
  public List<Value> queries(SplittableRandom random, List<Value> rows) {
    int dimension = rows.getFirst().floats().length;
    List<Value> queries = new ArrayList<>(List.of(rows.getFirst(), rows.getLast()));
    queries.addAll(draw(random, 2, dimension));
    Arrays.stream(values()).forEach(cloud -> queries.addAll(cloud.draw(random, 1, dimension)));
    return queries;
  }

  /** Builds a sketch, and returns its bounds for one query. */
  public static float[] bounds(Sketch sketch, List<Value> rows, Value query) {
    Values values = Values.copyOf(Kind.VECTOR, rows);
    float[] bounds = new float[Layouts.roundUp(rows.size(), Long.SIZE)];
    sketch
        .bounds(new MemorySections(sketch.build(values, Arena.ofAuto())), values, query)
        .fill(bounds, new Work(Tolerance.EXACT));
    return Arrays.copyOf(bounds, rows.size());
  }
}
