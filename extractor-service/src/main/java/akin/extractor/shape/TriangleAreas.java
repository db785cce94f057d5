package akin.extractor.shape;

import static akin.extractor.descriptor.GlobalDescriptor.schema;

import akin.v1.FeatureValue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How a contour bends, from its details to its limbs: the signed area of the triangle between each
 * point and those a span before and after it (Alajlan et al., 2007). The paper aligns two contours
 * by dynamic programming; we keep the sizes of the harmonics at each span.
 */
public final class TriangleAreas extends ShapeDescriptor {
  private static final int[] SPANS = {2, 4, 8, 16, 24, 32, 48};
  private static final int HARMONICS = 12;

  /** Keeps rounding errors on a straight line from being scaled up. */
  private static final double LEAST_AREA = 1e-6;

  public TriangleAreas() {
    super(schema("triangle-areas", 1, "triangles", SPANS.length * HARMONICS, "l1").setScale(4.1));
  }

  @Override
  List<FeatureValue> parts(Figure figure) {
    Outline outline = figure.silhouette().outline(Harmonics.POINTS).normalised();
    return List.of(
        part(Arrays.stream(SPANS).boxed().flatMapToDouble(span -> sizes(outline, span)).toArray()));
  }

  private static DoubleStream sizes(Outline outline, int span) {
    double largest =
        IntStream.range(0, outline.size())
            .mapToDouble(point -> Math.abs(outline.triangle(point, span)))
            .reduce(LEAST_AREA, Math::max);
    return Harmonics.sizes(point -> outline.triangle(point, span) / largest, HARMONICS);
  }
}
