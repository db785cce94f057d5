package akin.engine.distance;

import akin.engine.kernel.ExactTerms;
import akin.engine.sketch.Cells;
import akin.engine.sketch.Region;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;

/** The sum of the absolute differences: the Manhattan distance. */
public final class L1 implements VectorDistance, MetricDistance {
  @Override
  public Probe from(float[] query) {
    double[] point = L2.widen(query, 1);
    return (vectors, row) -> ExactTerms.sumOfGaps(point, vectors.data(), vectors.offset(row), 1);
  }

  @Override
  public double cost(Values values) {
    return 5 + values.dimension() / 8.0;
  }

  /** A sum of n gaps is off by at most n roundings of a result below the sum of the two masses. */
  @Override
  public double roundoff(Value value) {
    float[] vector = value.floats();
    return (vector.length + 16) * 0x1p-52 * ExactTerms.mass(vector);
  }

  /** A rotation would change the distance, so the cells are over the coordinates as they are. */
  @Override
  public Sketch sketch() {
    return Cells.ofCoordinates(query -> Region.around(query, 1, Region.Norm.L1, 0));
  }
}
