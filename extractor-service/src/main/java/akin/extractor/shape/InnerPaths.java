package akin.extractor.shape;

/** The shortest ways between the corners of a polygon that stay within it. */
final class InnerPaths {
  private InnerPaths() {}

  /** Returns their lengths, for an outline that runs clockwise on a screen. */
  static float[][] lengths(Outline outline) {
    int size = outline.size();
    float[][] lengths = new float[size][size];
    for (int from = 0; from < size; from++) {
      double[] x = new double[size];
      double[] y = new double[size];
      for (int i = 0; i < size; i++) {
        x[i] = outline.x(from + i) - outline.x(from);
        y[i] = outline.y(from + i) - outline.y(from);
      }
      for (int i = 1; from + i < size; i++) {
        boolean straight = i == 1 || i == size - 1 || (leadsInwards(x, y, i) && isClear(x, y, i));
        lengths[from][from + i] =
            straight ? (float) outline.distance(from, from + i) : Float.POSITIVE_INFINITY;
        lengths[from + i][from] = lengths[from][from + i];
      }
    }
    // Floyd and Warshall's method.
    for (int via = 0; via < size; via++) {
      for (float[] row : lengths) {
        shorten(row, row[via], lengths[via]);
      }
    }
    return lengths;
  }

  private static void shorten(float[] row, float detour, float[] onwards) {
    for (int to = 0; to < row.length; to++) {
      row[to] = Math.min(row[to], detour + onwards[to]);
    }
  }

  /**
   * Tells if the line from corner 0, which is the origin, starts on the inner side of both edges.
   */
  private static boolean leadsInwards(double[] x, double[] y, int to) {
    int last = x.length - 1;
    boolean afterNext = turn(x, y, 1, to) >= 0;
    boolean beforeLast = turn(x, y, to, last) >= 0;
    return turn(x, y, 1, last) >= 0 ? afterNext && beforeLast : afterNext || beforeLast;
  }

  /** Tells if the line from corner 0 meets no edge. One through a corner is found as two. */
  private static boolean isClear(double[] x, double[] y, int to) {
    double side = turn(x, y, to, 1);
    for (int end = 2; end < x.length; end++) {
      double before = side;
      side = turn(x, y, to, end);
      if (before * side <= 0) {
        double origin = turn(x, y, end - 1, end);
        if (origin * (origin + before - side) < 0) {
          return false;
        }
      }
    }
    return true;
  }

  private static double turn(double[] x, double[] y, int a, int b) {
    return x[a] * y[b] - y[a] * x[b];
  }
}
