package akin.extractor.shape;

import com.google.common.math.Stats;
import java.util.Arrays;

/** A closed curve as a ring of points. Nothing may change its arrays. */
public final class Outline {
  private final double[] x;
  private final double[] y;

  Outline(double[] x, double[] y) {
    this.x = x;
    this.y = y;
  }

  public int size() {
    return x.length;
  }

  /** Returns a coordinate of a point, whose number may lie any way round the ring. */
  public double x(int point) {
    return x[Math.floorMod(point, x.length)];
  }

  public double y(int point) {
    return y[Math.floorMod(point, y.length)];
  }

  double distance(int from, int to) {
    double dx = x(to) - x(from);
    double dy = y(to) - y(from);
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** Returns how far a point is from the origin. */
  double radius(int point) {
    return Math.sqrt(x(point) * x(point) + y(point) * y(point));
  }

  double length() {
    double length = 0;
    for (int i = 0; i < size(); i++) {
      length += distance(i, i + 1);
    }
    return length;
  }

  /** Returns the mean distance between neighbours, which can be divided by even for a dot. */
  double step() {
    return Math.max(1e-9, length() / size());
  }

  /** Returns the distance between the points a span before and after one. */
  double chord(int point, int span) {
    return distance(point - span, point + span);
  }

  /** Returns the area within, which is negative if the curve runs anticlockwise on a screen. */
  double area() {
    double twice = 0;
    for (int i = 0; i < size(); i++) {
      twice += x(i) * y(i + 1) - x(i + 1) * y(i);
    }
    return twice / 2;
  }

  /** Returns it about the mean of its points, at a root mean square distance of 1. */
  Outline normalised() {
    double centreX = Stats.meanOf(x);
    double centreY = Stats.meanOf(y);
    double radius =
        Math.max(
            Double.MIN_NORMAL,
            Math.sqrt(Stats.of(x).populationVariance() + Stats.of(y).populationVariance()));
    return new Outline(
        Arrays.stream(x).map(value -> (value - centreX) / radius).toArray(),
        Arrays.stream(y).map(value -> (value - centreY) / radius).toArray());
  }

  /** Returns twice the area of the triangle of a point and those a span before and after it. */
  double triangle(int point, int span) {
    return (x(point) - x(point - span)) * (y(point + span) - y(point))
        - (y(point) - y(point - span)) * (x(point + span) - x(point));
  }

  /** Returns it without the steps of pixels, which would make slanted stretches too long. */
  Outline smoothed() {
    Outline smooth = new Outline(new double[size()], new double[size()]);
    for (int i = 0; i < size(); i++) {
      smooth.x[i] = (x(i - 2) + 2 * x(i - 1) + 3 * x(i) + 2 * x(i + 1) + x(i + 2)) / 9;
      smooth.y[i] = (y(i - 2) + 2 * y(i - 1) + 3 * y(i) + 2 * y(i + 1) + y(i + 2)) / 9;
    }
    return smooth;
  }

  /** Returns points at equal steps along it. */
  Outline resampled(int points) {
    Outline even = new Outline(new double[points], new double[points]);
    double step = length() / points;
    int edge = 0;
    double passed = 0;
    for (int i = 0; i < points; i++) {
      while (passed + distance(edge, edge + 1) < i * step) {
        passed += distance(edge, edge + 1);
        edge++;
      }
      double share = i * step > passed ? (i * step - passed) / distance(edge, edge + 1) : 0;
      even.x[i] = x(edge) + share * (x(edge + 1) - x(edge));
      even.y[i] = y(edge) + share * (y(edge + 1) - y(edge));
    }
    return even;
  }
}
