package akin.engine.distance.geometry;

import static akin.engine.distance.geometry.Shape.ROOT;

import akin.engine.distance.Probe;
import akin.engine.value.Values;

/** The least distance from one geometry, by branch and bound over its tree and the row's. */
final class GeometryProbe implements Probe {
  private final Shape query;

  /** The least squared distance so far. Boxes that are no nearer cannot change it. */
  private double best;

  GeometryProbe(Shape query) {
    this.query = query;
  }

  @Override
  public double distanceTo(Values values, int row) {
    return distanceWithin(values, row, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distanceWithin(Values values, int row, double limit) {
    Shape shape = Shape.of(values, row);
    double gap = query.box(ROOT).squaredGap(shape.box(ROOT));
    if (gap == 0 && (Containment.holdsPath(shape, query) || Containment.holdsPath(query, shape))) {
      return 0;
    }
    best = Box.squareAbove(limit);
    if (gap < best) {
      descend(query, ROOT, shape, ROOT);
    }
    return Math.sqrt(best);
  }

  /** Opens the larger of two nodes, and takes its nearer child first. */
  private void descend(Shape one, int node, Shape other, int otherNode) {
    boolean isLeaf = one.isLeaf(node);
    boolean otherIsLeaf = other.isLeaf(otherNode);
    if (isLeaf && otherIsLeaf) {
      compare(one, node, other, otherNode);
    } else if (otherIsLeaf || (!isLeaf && one.box(node).size() > other.box(otherNode).size())) {
      open(one, node, other, otherNode);
    } else {
      open(other, otherNode, one, node);
    }
  }

  private void open(Shape one, int node, Shape other, int otherNode) {
    Box target = other.box(otherNode);
    int first = node + 1;
    int second = one.secondChild(node);
    double firstGap = one.box(first).squaredGap(target);
    double secondGap = one.box(second).squaredGap(target);
    boolean inOrder = firstGap <= secondGap;
    if ((inOrder ? firstGap : secondGap) < best) {
      descend(one, inOrder ? first : second, other, otherNode);
    }
    if ((inOrder ? secondGap : firstGap) < best) {
      descend(one, inOrder ? second : first, other, otherNode);
    }
  }

  private void compare(Shape one, int leaf, Shape other, int otherLeaf) {
    Box target = other.box(otherLeaf);
    int first = one.firstVertex(leaf);
    int last = first + one.vertexCount(leaf) - 1;
    for (int end = Math.min(first + 1, last); end <= last; end++) {
      int start = Math.max(first, end - 1);
      double ax = one.x(start);
      double ay = one.y(start);
      double bx = one.x(end);
      double by = one.y(end);
      if (Box.around(ax, ay, bx, by).squaredGap(target) < best) {
        compare(ax, ay, bx, by, other, otherLeaf);
      }
    }
  }

  private void compare(double ax, double ay, double bx, double by, Shape other, int leaf) {
    Box box = Box.around(ax, ay, bx, by);
    int first = other.firstVertex(leaf);
    int last = first + other.vertexCount(leaf) - 1;
    for (int end = Math.min(first + 1, last); end <= last; end++) {
      int start = Math.max(first, end - 1);
      double cx = other.x(start);
      double cy = other.y(start);
      double dx = other.x(end);
      double dy = other.y(end);
      double gap = box.squaredGap(Box.around(cx, cy, dx, dy));
      if (gap < best) {
        boolean touch = gap == 0 && Segments.touch(ax, ay, bx, by, cx, cy, dx, dy);
        double apart = touch ? 0 : Segments.apart(ax, ay, bx, by, cx, cy, dx, dy);
        best = Math.min(best, Math.max(gap, apart));
      }
    }
  }
}
