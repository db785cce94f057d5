package akin.router.likeness;

import akin.common.miniature.Plane;
import java.util.List;

/**
 * How a plane changes from cell to cell, which is also how it changes if it is moved or blurred.
 */
final class Slopes {
  private Slopes() {}

  /** Returns the change for one cell of each component of a {@link Framing}, in their order. */
  static List<Plane> ofFraming(Plane plane) {
    Plane across = plane.like((x, y) -> (plane.at(x + 1, y) - plane.at(x - 1, y)) / 2);
    Plane down = plane.like((x, y) -> (plane.at(x, y + 1) - plane.at(x, y - 1)) / 2);
    return List.of(
        across,
        down,
        plane.like((x, y) -> across.at(x, y) * (1 - (2f * x + 1) / plane.width())),
        plane.like((x, y) -> down.at(x, y) * (1 - (2f * y + 1) / plane.height())));
  }

  static Plane bendAcross(Plane plane) {
    return plane.like((x, y) -> plane.at(x - 1, y) - 2 * plane.at(x, y) + plane.at(x + 1, y));
  }

  static Plane bendDown(Plane plane) {
    return plane.like((x, y) -> plane.at(x, y - 1) - 2 * plane.at(x, y) + plane.at(x, y + 1));
  }

  /** Returns the range of each cell and the eight around it. */
  static float[] range(Plane plane) {
    float[] range = greatestAround(plane.values(), plane.width());
    float[] negated = new float[range.length];
    Plane.add(negated, -1, plane.values());
    Plane.add(range, 1, greatestAround(negated, plane.width()));
    return range;
  }

  private static float[] greatestAround(float[] values, int width) {
    float[] down = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      float above = values[i < width ? i : i - width];
      float below = values[i + width < values.length ? i + width : i];
      down[i] = Math.max(values[i], Math.max(above, below));
    }
    float[] around = new float[values.length];
    for (int start = 0; start < values.length; start += width) {
      for (int i = start, last = start + width - 1; i <= last; i++) {
        around[i] =
            Math.max(down[i], Math.max(down[Math.max(start, i - 1)], down[Math.min(last, i + 1)]));
      }
    }
    return around;
  }
}
