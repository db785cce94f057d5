package akin.router.locate;

import akin.common.Wire;
import akin.v1.Box;
import akin.v1.FeatureValue;
import java.util.List;

/** The keypoints of one picture. Lengths are in units in which its area is 1. */
public record Layout(double width, double height, List<Keypoint> keypoints) {
  /** A patch's centre, side and descriptor. It equals only itself. */
  static final class Keypoint {
    final double x;
    final double y;
    final double size;
    final float[] values;

    private Keypoint(FeatureValue part, double width) {
      Box box = part.getLocator().getBox();
      x = (box.getX() + box.getWidth() / 2.0) * width;
      y = (box.getY() + box.getHeight() / 2.0) / width;
      size = box.getWidth() * width;
      values = Wire.floats(part.getVector());
    }
  }

  /** Takes parts whose boxes are square in pixels, and leaves out those that have no box. */
  public static Layout of(List<FeatureValue> parts) {
    List<FeatureValue> placed = parts.stream().filter(part -> aspect(part) > 0).toList();
    double width = placed.isEmpty() ? 1 : Math.sqrt(aspect(placed.getFirst()));
    return new Layout(
        width, 1 / width, placed.stream().map(part -> new Keypoint(part, width)).toList());
  }

  /** Tells whether a square lies within the picture. */
  boolean shows(double x, double y, double side) {
    return Math.min(Math.min(x, width - x), Math.min(y, height - y)) >= side / 2;
  }

  /** Returns the picture's width over its height, or NaN. */
  private static double aspect(FeatureValue part) {
    Box square = part.getLocator().getBox();
    return (double) square.getHeight() / square.getWidth();
  }
}
