package akin.engine.distance.geometry;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/**
 * Makes valid geometries of every type. Their vertices lie on a grid, so many of them touch.
 *
 * @param step the side of the grid's cells
 * @param extent the cells across the area in which they start
 */
record RandomGeometries(Random random, double origin, double step, int extent) {
  private static final GeometryFactory FACTORY = new GeometryFactory();

  Geometry next() {
    return switch (random.nextInt(9)) {
      case 0, 1 -> point();
      case 2, 3 -> line();
      case 4 -> FACTORY.createMultiPoint(some(this::point, 20).toArray(Point[]::new));
      case 5 -> FACTORY.createMultiLineString(some(this::line, 3).toArray(LineString[]::new));
      case 6 -> FACTORY.createGeometryCollection(some(this::next, 3).toArray(Geometry[]::new));
      default -> polygons();
    };
  }

  Point point() {
    return FACTORY.createPoint(at(random.nextInt(extent), random.nextInt(extent)));
  }

  LineString line() {
    Coordinate[] path = new Coordinate[2 + random.nextInt(30)];
    int x = random.nextInt(extent);
    int y = random.nextInt(extent);
    for (int i = 0; i < path.length; i++) {
      path[i] = at(x, y);
      x += random.nextInt(-3, 4);
      y += random.nextInt(-3, 4);
    }
    return FACTORY.createLineString(path);
  }

  /** Returns a polygon, perhaps with a hole, and perhaps with an island in that. */
  private Geometry polygons() {
    while (true) {
      int x = random.nextInt(extent);
      int y = random.nextInt(extent);
      LinearRing[] holes = random.nextBoolean() ? new LinearRing[] {ring(x, y, 10)} : null;
      Polygon main = FACTORY.createPolygon(ring(x, y, 24), holes);
      Geometry all =
          random.nextBoolean()
              ? main
              : FACTORY.createMultiPolygon(
                  new Polygon[] {main, FACTORY.createPolygon(ring(x, y, 4))});
      if (all.isValid()) {
        return all;
      }
    }
  }

  private LinearRing ring(int x, int y, int radius) {
    int corners = 3 + random.nextInt(radius);
    double turn = (random.nextBoolean() ? 2 : -2) * Math.PI / corners;
    Coordinate[] path = new Coordinate[corners + 1];
    for (int i = 0; i < corners; i++) {
      double reach = radius * random.nextDouble(0.6, 1);
      path[i] = at(x + (int) (reach * Math.cos(i * turn)), y + (int) (reach * Math.sin(i * turn)));
    }
    path[corners] = path[0];
    return FACTORY.createLinearRing(path);
  }

  private <T> Stream<T> some(Supplier<T> part, int most) {
    return Stream.generate(part).limit(1L + random.nextInt(most));
  }

  private Coordinate at(int x, int y) {
    return new Coordinate(origin + step * x, origin + step * y);
  }
}
