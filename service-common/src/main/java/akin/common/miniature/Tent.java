package akin.common.miniature;

import java.util.function.IntFunction;

/** The shares that the old cells of a line have in one new cell, when it is resized. */
public final class Tent {
  private final float centre;
  private final float reach;
  private final int first;
  private final int end;
  private final float scale;

  /** Takes the old and the new length, and the place of the new cell. */
  public Tent(int from, int to, int target) {
    float step = (float) from / to;
    centre = (target + 0.5f) * step - 0.5f;
    reach = Math.max(1, step);
    first = Math.max(0, (int) (centre - reach + 1));
    end = Math.min(from, (int) (centre + reach + 1));
    float sum = 0;
    for (int source = first; source < end; source++) {
      sum += height(source);
    }
    scale = 1 / sum;
  }

  int first() {
    return first;
  }

  int end() {
    return end;
  }

  float share(int source) {
    return scale * height(source);
  }

  private float height(int source) {
    return reach - Math.abs(source - centre);
  }

  /** Returns the new cell of a line of planes, which all have one size. */
  public Plane blend(IntFunction<Plane> planes) {
    Plane model = planes.apply(first);
    float[] sums = new float[model.values().length];
    for (int source = first; source < end; source++) {
      Plane.add(sums, share(source), planes.apply(source).values());
    }
    return new Plane(model.width(), model.height(), sums);
  }
}
