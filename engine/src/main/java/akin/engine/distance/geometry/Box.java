package akin.engine.distance.geometry;

/** An upright rectangle, with its edges. */
record Box(double minX, double minY, double maxX, double maxY) {
  /*
   * Rounding is monotonic, so the computed gap between two boxes never exceeds that between any two
   * boxes inside them. The distance between two segments is raised to the gap between their boxes, if
   * rounding left it below. So gaps bound computed distances without any slack.
   */
  static final int BYTES = 4 * Double.BYTES;

  static Box around(double x, double y, double otherX, double otherY) {
    return new Box(
        Math.min(x, otherX), Math.min(y, otherY), Math.max(x, otherX), Math.max(y, otherY));
  }

  /** Returns a square that is above every square whose root is within a limit. */
  static double squareAbove(double limit) {
    double next = Math.nextUp(limit);
    return Math.nextUp(next * next);
  }

  Box union(Box other) {
    return new Box(
        Math.min(minX, other.minX),
        Math.min(minY, other.minY),
        Math.max(maxX, other.maxX),
        Math.max(maxY, other.maxY));
  }

  /** Returns half the perimeter. */
  double size() {
    return (maxX - minX) + (maxY - minY);
  }

  double squaredGap(Box other) {
    double x = gap(minX - other.maxX, other.minX - maxX);
    double y = gap(minY - other.maxY, other.minY - maxY);
    return x * x + y * y;
  }

  /** Returns whichever is positive, or 0. This is exact, and much cheaper than two maxima. */
  private static double gap(double before, double after) {
    return 0.5 * ((before + Math.abs(before)) + (after + Math.abs(after)));
  }
}
