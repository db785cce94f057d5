package akin.engine.distance.geometry;

import static akin.engine.distance.geometry.Shape.ROOT;
import static org.locationtech.jts.algorithm.CGAlgorithmsDD.orientationIndex;

/** Finds the overlaps of shapes in which no segments touch. */
final class Containment {
  private Containment() {}

  /**
   * Tells whether a path of one shape starts in a polygon of another. A path that touches no ring
   * lies wholly on one side of each. For a start on a ring, either answer may come.
   */
  static boolean holdsPath(Shape outer, Shape inner) {
    return outer.hasArea() && holdsPath(outer, inner, ROOT);
  }

  private static boolean holdsPath(Shape outer, Shape inner, int node) {
    if (outer.box(ROOT).squaredGap(inner.box(node)) > 0) {
      return false;
    }
    if (!inner.isLeaf(node)) {
      return holdsPath(outer, inner, node + 1) || holdsPath(outer, inner, inner.secondChild(node));
    }
    int start = inner.firstVertex(node);
    return inner.startsPath(node) && winding(outer, ROOT, inner.x(start), inner.y(start)) > 0;
  }

  /**
   * Sums the signed crossings of a ray to the right. That counts the polygons around a point, where
   * parity would fail for those of a collection that overlap.
   */
  private static int winding(Shape shape, int node, double x, double y) {
    Box box = shape.box(node);
    if (y < box.minY() || y >= box.maxY() || x > box.maxX()) {
      return 0;
    }
    if (!shape.isLeaf(node)) {
      return winding(shape, node + 1, x, y) + winding(shape, shape.secondChild(node), x, y);
    }
    int crossings = 0;
    int first = shape.firstVertex(node);
    for (int end = first + 1; end < first + shape.vertexCount(node); end++) {
      double fromY = shape.y(end - 1);
      double toY = shape.y(end);
      int upwards = (toY > y ? 1 : 0) - (fromY > y ? 1 : 0);
      if (upwards != 0
          && orientationIndex(shape.x(end - 1), fromY, shape.x(end), toY, x, y) == upwards) {
        crossings += upwards;
      }
    }
    return crossings * shape.winding(node);
  }
}
