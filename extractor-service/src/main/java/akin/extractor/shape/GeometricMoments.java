package akin.extractor.shape;

import static akin.extractor.descriptor.GlobalDescriptor.schema;

import akin.v1.FeatureValue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.algorithm.ConvexHull;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/**
 * QBIC's plain measures of a shape (Niblack et al., 1993), each from 0 to 1, and 1 for a disc: its
 * area within its convex hull and within the circle about its centre, circularity, eccentricity as
 * the ratio of its axes, convexity, and compactness. QBIC also has the area in pixels and the
 * direction of the major axis; we leave out what depends on size or turn.
 */
public final class GeometricMoments extends ShapeDescriptor {
  private static final int POINTS = 256;

  public GeometricMoments() {
    super(schema("geometric-moments", 1, "geometry", 6, "l2").setScale(0.57));
  }

  @Override
  List<FeatureValue> parts(Figure figure) {
    Outline outline = figure.silhouette().outline(POINTS).normalised();
    Coordinate[] points = new Coordinate[POINTS];
    Arrays.setAll(points, i -> new Coordinate(outline.x(i), outline.y(i)));
    Geometry hull = new ConvexHull(points, new GeometryFactory()).getConvexHull();
    double reach = IntStream.range(0, POINTS).mapToDouble(outline::radius).max().orElseThrow();
    double discRadius = Math.sqrt(Math.abs(outline.area()) / Math.PI);
    double elongation = figure.moments().elongation();
    return List.of(
        part(
            share(Math.abs(outline.area()), hull.getArea()),
            share(discRadius, reach),
            share(2 * Math.PI * discRadius, outline.length()),
            Math.sqrt(share(1 - elongation, 1 + elongation)),
            share(hull.getLength(), outline.length()),
            figure.moments().compactness()));
  }

  /** A straight line has no area, nor has its hull. */
  private static double share(double part, double whole) {
    return part < whole ? part / whole : 1;
  }
}
