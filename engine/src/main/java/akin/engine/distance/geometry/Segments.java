package akin.engine.distance.geometry;

import static org.locationtech.jts.algorithm.CGAlgorithmsDD.orientationIndex;

/** Squared distances between segments. One whose ends are equal is a point. */
final class Segments {
  private Segments() {}

  /** Tells whether the segments ab and cd touch, given that their boxes do. */
  static boolean touch(
      double ax, double ay, double bx, double by, double cx, double cy, double dx, double dy) {
    return orientationIndex(ax, ay, bx, by, cx, cy) * orientationIndex(ax, ay, bx, by, dx, dy) <= 0
        && orientationIndex(cx, cy, dx, dy, ax, ay) * orientationIndex(cx, cy, dx, dy, bx, by) <= 0;
  }

  /** Measures segments that do not touch. Swapping ab with cd gives the same bits. */
  static double apart(
      double ax, double ay, double bx, double by, double cx, double cy, double dx, double dy) {
    if (ax == bx && ay == by) {
      return fromPoint(ax, ay, cx, cy, dx, dy);
    }
    if (cx == dx && cy == dy) {
      return fromPoint(cx, cy, ax, ay, bx, by);
    }
    return Math.min(
        Math.min(fromPoint(ax, ay, cx, cy, dx, dy), fromPoint(bx, by, cx, cy, dx, dy)),
        Math.min(fromPoint(cx, cy, ax, ay, bx, by), fromPoint(dx, dy, ax, ay, bx, by)));
  }

  private static double fromPoint(double x, double y, double ax, double ay, double bx, double by) {
    double alongX = bx - ax;
    double alongY = by - ay;
    double dot = (x - ax) * alongX + (y - ay) * alongY;
    if (dot <= 0) {
      return square(x - ax, y - ay);
    }
    double length = square(alongX, alongY);
    if (dot >= length) {
      return square(x - bx, y - by);
    }
    double cross = (x - ax) * alongY - (y - ay) * alongX;
    return cross / length * cross;
  }

  private static double square(double x, double y) {
    return x * x + y * y;
  }
}
