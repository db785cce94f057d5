package akin.engine.distance;

/** A distance whose metric is the Euclidean one between images of the vectors. */
public interface EuclideanDistance extends MetricDistance {
  /**
   * Returns the image of a vector, of the same dimension. Stored indexes are built from it, so a
   * change to it is a change of file format.
   */
  double[] embed(float[] vector);
}
