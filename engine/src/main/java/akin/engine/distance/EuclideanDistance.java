package akin.engine.distance;

import akin.engine.value.Value;

/** A distance whose metric is the Euclidean one between images of the vectors. */
public interface EuclideanDistance extends MetricDistance, Embeddable {
  /** Returns the image of a vector, of the same dimension. */
  double[] embed(float[] vector);

  /** See {@link #roundoff(Value)}. */
  double roundoff(float[] vector);

  @Override
  default double roundoff(Value value) {
    return roundoff(value.floats());
  }

  @Override
  default Image rowImage(float[] vector, double radius) {
    return new Image(embed(vector), roundoff(vector));
  }

  @Override
  default Image queryImage(float[] vector, double radius) {
    return rowImage(vector, radius);
  }

  @Override
  default Conversion conversion(float[] query, double radius) {
    return this;
  }
}
