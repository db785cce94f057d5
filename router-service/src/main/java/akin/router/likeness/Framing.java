package akin.router.likeness;

import akin.common.miniature.Plane;
import java.util.List;

/**
 * Where one picture lies in another that was cropped differently, in fractions of the other's
 * sides.
 *
 * @param right how far its centre lies to the right of the other's
 * @param inset how much of the other's left and right edges each lie outside it; may be negative
 */
/*
 * It is fitted from coarse to fine, after Lucas and Kanade (1981). The four unknowns barely depend
 * on each other, so we solve for one after another.
 */
record Framing(float right, float down, float inset, float verticalInset) {
  static final Framing WHOLE = new Framing(0, 0, 0, 0);

  private static final float MOST = 0.12f;
  private static final int STEPS = 4;

  /** Returns a framing that fits two square planes of one size better. */
  Framing refined(Plane picture, Plane other) {
    Plane target = standardized(picture);
    List<Plane> causes = Slopes.ofFraming(target);
    float[] place = {right, down, inset, verticalInset};
    Framing best = this;
    for (int step = 0; step < STEPS; step++) {
      float[] rest = target.values().clone();
      Plane.add(rest, -1, standardized(best.cut(other)).values());
      best.forgetOutside(rest, picture.width());
      for (int i = 0; i < place.length; i++) {
        float[] cause = causes.get(i).values();
        float cells = Plane.dot(rest, cause) / (Plane.dot(cause, cause) + 0.01f);
        Plane.add(rest, -cells, cause);
        place[i] = Math.clamp(place[i] + cells / picture.width(), -MOST, MOST);
      }
      best = new Framing(place[0], place[1], place[2], place[3]);
    }
    return best;
  }

  /**
   * Returns how well two squares agree where both are inside the frame, up to 1. It changes them.
   *
   * @param blank what is added to their energy, so that little cannot agree well
   */
  double agreement(Plane picture, Plane cut, float blank) {
    float[] first = picture.values();
    float[] second = cut.values();
    forgetOutside(first, picture.width());
    forgetOutside(second, picture.width());
    return 2
        * Plane.dot(first, second)
        / (Plane.dot(first, first) + Plane.dot(second, second) + blank);
  }

  /**
   * Returns how well the brightness of a picture correlates with that of the other in the frame.
   */
  double correlation(Plane picture, Plane other) {
    return agreement(standardized(picture), standardized(cut(other)), 1);
  }

  /** Returns what the other picture shows in the frame. */
  Plane cut(Plane other) {
    int side = other.width();
    return other.like(
        (x, y) ->
            between(other, source(x, side, right, inset), source(y, side, down, verticalInset)));
  }

  /** Sets the cells of a square to 0 that the other picture does not cover. */
  private void forgetOutside(float[] values, int side) {
    for (int line = 0; line < side; line++) {
      boolean column = isOutside(source(line, side, right, inset), side);
      boolean row = isOutside(source(line, side, down, verticalInset), side);
      for (int i = 0; i < side && (column || row); i++) {
        values[i * side + line] *= column ? 0 : 1;
        values[line * side + i] *= row ? 0 : 1;
      }
    }
  }

  private static boolean isOutside(float place, int side) {
    return place < -0.5f || place > side - 0.5f;
  }

  private static float source(int cell, int side, float shift, float inset) {
    return cell + shift * side + inset * (side - 2 * cell - 1);
  }

  private static float between(Plane plane, float x, float y) {
    int left = (int) Math.floor(x);
    int top = (int) Math.floor(y);
    float upper = mix(plane.at(left, top), plane.at(left + 1, top), x - left);
    float lower = mix(plane.at(left, top + 1), plane.at(left + 1, top + 1), x - left);
    return mix(upper, lower, y - top);
  }

  private static float mix(float from, float to, float share) {
    return from + share * (to - from);
  }

  /** Returns a plane with a mean of 0 and a deviation of about 1, unless it is flat. */
  static Plane standardized(Plane plane) {
    Plane centred = plane.centred();
    float[] scaled = new float[centred.values().length];
    Plane.add(scaled, 1 / (centred.rootMeanSquare() + 0.01f), centred.values());
    return new Plane(plane.width(), plane.height(), scaled);
  }
}
