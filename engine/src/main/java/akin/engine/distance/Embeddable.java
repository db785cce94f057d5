package akin.engine.distance;

/**
 * A distance that, for any one query, rises with the Euclidean distance between images. Stored
 * indexes are built from the images of rows, so a change to those is a change of file format.
 */
public interface Embeddable extends VectorDistance {
  /**
   * A point in Euclidean space.
   *
   * @param roundoff as in {@link MetricDistance#roundoff(Value)}; infinite if the row has no image
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Image(double[] point, double roundoff) {}

  /** Each method takes the same {@code radius}: a length that rows are not expected to exceed. */
  Image rowImage(float[] vector, double radius);

  Image queryImage(float[] vector, double radius);

  /** Relates a query's distances to those between the images. */
  Conversion conversion(float[] query, double radius);
}
