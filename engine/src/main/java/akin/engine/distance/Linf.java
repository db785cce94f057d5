package akin.engine.distance;

import akin.engine.kernel.ExactKernel;
import akin.engine.kernel.ExactTerms;
import akin.engine.sketch.Cells;
import akin.engine.sketch.Region;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;

/** The greatest absolute difference: the Chebyshev distance. */
public final class Linf implements VectorDistance, MetricDistance {
  @Override
  public Probe from(float[] query) {
    double[] point = L2.widen(query, 1);
    return (vectors, row) -> ExactTerms.largestGap(point, vectors.data(), vectors.offset(row));
  }

  @Override
  public double cost(Values values) {
    return 5 + values.dimension() / 8.0;
  }

  /** Only one difference is rounded, and no coordinate exceeds the length. */
  @Override
  public double roundoff(Value value) {
    return 16 * 0x1p-52 * ExactKernel.length(value.floats());
  }

  @Override
  public Sketch sketch() {
    return Cells.ofCoordinates(query -> Region.around(query, 1, Region.Norm.LINF, 0));
  }
}
