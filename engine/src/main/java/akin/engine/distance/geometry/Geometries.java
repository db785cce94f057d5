package akin.engine.distance.geometry;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.value.Value;
import com.google.common.base.Ascii;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;

/** Converts points, lines, polygons and collections of them between text and their stored form. */
public final class Geometries {
  /** Keeps every distance within the range of a float, in which weighted sums hold their bounds. */
  private static final double MAX_COORDINATE = 1e30;

  private Geometries() {}

  /**
   * Reads WKT or a GeoJSON geometry, and drops Z and M. Polygons must be valid as OGC defines it.
   *
   * @throws IllegalArgumentException with a phrase to follow the value's name
   */
  public static Value parse(String text) {
    Geometry geometry = GeometryText.read(text);
    checkArgument(!geometry.isEmpty(), "is an empty geometry, which has no distance");
    for (Coordinate vertex : geometry.getCoordinates()) {
      checkCoordinate(vertex.x);
      checkCoordinate(vertex.y);
    }
    checkParts(geometry);
    return ShapeWriter.write(geometry);
  }

  /** Returns WKT that parses to the same value. */
  public static String format(Value value) {
    return WktWriter.write(Shape.of(value));
  }

  private static void checkCoordinate(double coordinate) {
    checkArgument(!Double.isNaN(coordinate), "has a coordinate that is not a number");
    if (Math.abs(coordinate) > MAX_COORDINATE) {
      throw new IllegalArgumentException(
          "has the coordinate %s, but the limit is %s either side of 0"
              .formatted(coordinate, WktWriter.number(MAX_COORDINATE)));
    }
  }

  private static void checkParts(Geometry geometry) {
    checkArgument(!geometry.isEmpty(), "has an empty part; leave it out");
    if (geometry instanceof Polygon polygon) {
      for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
        checkParts(polygon.getInteriorRingN(i));
      }
    } else if (geometry instanceof GeometryCollection) {
      for (int i = 0; i < geometry.getNumGeometries(); i++) {
        checkParts(geometry.getGeometryN(i));
      }
    }
    if (geometry instanceof Polygonal) {
      checkValid(geometry);
    }
  }

  private static void checkValid(Geometry polygons) {
    TopologyValidationError error = new IsValidOp(polygons).getValidationError();
    if (error != null) {
      throw new IllegalArgumentException(
          "is an invalid polygon: %s at (%s, %s)"
              .formatted(
                  Ascii.toLowerCase(error.getMessage()),
                  WktWriter.number(error.getCoordinate().x),
                  WktWriter.number(error.getCoordinate().y)));
    }
  }
}
