package akin.engine.distance.geometry;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.distance.Distance;
import akin.engine.distance.Probe;
import akin.engine.sketch.Sketch;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;

/**
 * The least distance in the plane between two of {@link Geometries}: 0 if they touch, or if one
 * lies in the other. It is symmetric, but no metric.
 */
public final class GeometryDistance implements Distance {
  @Override
  public Kind kind() {
    return Kind.GEOMETRY;
  }

  @Override
  public void check(Value value) {
    checkArgument(Shape.isFramed(value), "is not a geometry in its stored form");
  }

  @Override
  public Probe from(Value query) {
    return new GeometryProbe(Shape.of(query));
  }

  @Override
  public double cost(Values values) {
    return 100 + 10 * Math.sqrt(values.meanLength());
  }

  @Override
  public Sketch sketch() {
    return new RTree();
  }
}
