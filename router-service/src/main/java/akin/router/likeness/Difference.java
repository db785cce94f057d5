package akin.router.likeness;

import akin.common.miniature.Plane;
import java.util.List;

/**
 * How two planes of one size differ, beyond what resizing and compression do to a whole picture.
 *
 * @param tone the root mean square of what a change of brightness and contrast explains, in levels
 * @param contrast the mean range of the cells around each, in levels
 * @param busy the share of cells that are not flat
 * @param relative what is not explained, as a share of that range where it is large
 * @param noise the mean error, which is a cell's rest as a share of its range plus a floor
 * @param peak the greatest error
 */
record Difference(
    double tone, double contrast, double busy, double relative, double noise, double peak) {
  /** Compression errs in flat places too, about as it does at an edge of this many levels. */
  private static final float FLOOR = 30;

  /** Keeps a few stray levels in a blank picture from counting as a large share of it. */
  private static final float BLANK = 2000;

  private static final float MOST_BLUR = 0.5f;
  private static final float MOST_SHIFT = 0.3f;

  static Difference of(Plane first, Plane second) {
    float[] rest = first.values().clone();
    Plane.add(rest, -1, second.values());
    Plane both = Plane.average(List.of(first, second));
    Slopes.ofFraming(both).forEach(slope -> explain(rest, slope, MOST_SHIFT));
    explain(rest, Slopes.bendAcross(both), MOST_BLUR);
    explain(rest, Slopes.bendDown(both), MOST_BLUR);
    float mean = both.mean();
    double tone =
        Math.hypot(
            explain(rest, both.like((_, _) -> 1), Float.MAX_VALUE),
            explain(rest, both.like((x, y) -> both.at(x, y) - mean), 1));
    return measure(tone, rest, Slopes.range(first), Slopes.range(second));
  }

  /** Takes the best multiple of a cause out of the rest, and returns its root mean square. */
  private static double explain(float[] rest, Plane cause, float most) {
    float energy = Plane.dot(cause.values(), cause.values());
    float amount = Math.clamp(Plane.dot(rest, cause.values()) / (energy + 1), -most, most);
    Plane.add(rest, -amount, cause.values());
    return amount * Math.sqrt(energy / rest.length);
  }

  /** An error is set against the lesser range, so that a new mark does not excuse itself. */
  private static Difference measure(double tone, float[] rest, float[] first, float[] second) {
    double contrast = 0;
    double busy = 0;
    double along = 0;
    double energy = BLANK;
    double noise = 0;
    double peak = 0;
    for (int i = 0; i < rest.length; i++) {
      float least = Math.min(first[i], second[i]);
      float most = Math.max(first[i], second[i]);
      double error = Math.abs(rest[i]) / (least + FLOOR);
      contrast += least;
      busy += least >= 1.5f ? 1 : 0;
      along += Math.abs(rest[i]) * most;
      energy += most * most;
      noise += error;
      peak = Math.max(peak, error);
    }
    return new Difference(
        tone,
        contrast / rest.length,
        busy / rest.length,
        along / energy,
        noise / rest.length,
        peak);
  }
}
