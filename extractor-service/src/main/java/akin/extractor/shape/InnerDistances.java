package akin.extractor.shape;

import static akin.extractor.descriptor.GlobalDescriptor.schema;

import akin.v1.FeatureValue;
import java.util.Arrays;
import java.util.List;

/**
 * How far each point of a contour is from the others by ways within the shape, which changes little
 * when a limb bends (Ling and Jacobs, 2007). The paper matches a histogram for each point; we keep
 * the sizes of the harmonics of some quantiles.
 */
public final class InnerDistances extends ShapeDescriptor {
  /** The ways take cubic time, and twice as many corners find no more. */
  private static final int CORNERS = 64;

  private static final int[] RANKS = {3, 7, 16, 32, 48, 60};
  private static final int HARMONICS = 12;

  public InnerDistances() {
    super(schema("inner-distances", 1, "inner", RANKS.length * HARMONICS, "l1").setScale(1.6));
  }

  @Override
  List<FeatureValue> parts(Figure figure) {
    float[][] lengths = InnerPaths.lengths(figure.silhouette().outline(CORNERS).normalised());
    double sum = 0;
    for (float[] row : lengths) {
      Arrays.sort(row);
      for (float length : row) {
        sum += length;
      }
    }
    double mean = Math.max(Double.MIN_NORMAL, sum / (CORNERS * CORNERS));
    return List.of(
        part(
            Arrays.stream(RANKS)
                .boxed()
                .flatMapToDouble(
                    rank ->
                        Harmonics.sizes(
                            point -> lengths[point * CORNERS / Harmonics.POINTS][rank] / mean,
                            HARMONICS))
                .toArray()));
  }
}
