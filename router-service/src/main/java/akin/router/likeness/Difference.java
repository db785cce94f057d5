package akin.router.likeness;

import akin.common.miniature.Plane;
import java.util.List;

/**
 * How two planes of one size differ, beyond the slight shift, blur and change of tone that copying
 * brings to a whole picture. A cell's range is that of it and its neighbours. Its error is what is
 * left of its difference, as a share of its range plus a floor.
 *
 * @param tone the root mean square of the change of brightness and contrast, in levels
 * @param contrast the mean range, in levels
 * @param busy the share of cells that are not flat
 * @param relative the mean error where the ranges are large
 * @param noise the mean error
 * @param grain the mean of only the small errors, which an edit in one place does not raise
 * @param peak the greatest error
 */
record Difference(
    double tone,
    double contrast,
    double busy,
    double relative,
    double noise,
    double grain,
    double peak) {
  /** Compression errs in flat places too, about as it does at an edge of this many levels. */
  static final float FLOOR = 30;

  /** Keeps a few stray levels in a blank picture from counting as a large share of it. */
  private static final float BLANK = 100;

  private static final float FLAT = 1.5f;
  private static final double SMALL_ERROR = 0.1;

  /** In cells. */
  private static final float MOST_SHIFT = 0.3f;

  private static final float MOST_BLUR = 0.5f;
  private static final float MOST_GAIN = 0.25f;

  /**
   * JPEG darkens print, since its ripples are clipped at white. By this share of a range at most.
   */
  private static final float MOST_CLIPPING = 0.2f;

  /** Takes the least floor, which is that of a nearly blank picture. */
  static Difference of(Plane first, Plane second, float leastFloor) {
    float[] plain = first.values().clone();
    Plane.add(plain, -1, second.values());
    float[] rest = plain.clone();
    Plane both = Plane.average(List.of(first, second));
    Slopes.ofFraming(both).forEach(slope -> explain(rest, slope, MOST_SHIFT));
    explain(rest, Slopes.bendAcross(both), MOST_BLUR);
    explain(rest, Slopes.bendDown(both), MOST_BLUR);
    float[] ranges = Slopes.range(first);
    float[] otherRanges = Slopes.range(second);
    int width = both.width();
    Plane lesser = both.like((x, y) -> Math.min(ranges[y * width + x], otherRanges[y * width + x]));
    Plane greater =
        both.like((x, y) -> Math.max(ranges[y * width + x], otherRanges[y * width + x]));
    explain(rest, lesser.centred(), MOST_CLIPPING);
    Plane centred = both.centred();
    double tone =
        Math.hypot(
            explain(rest, both.like((_, _) -> 1), Float.MAX_VALUE),
            explain(rest, centred, MOST_GAIN));
    float floor = Math.clamp(both.spread() / 4 + 6 * centred.rootMeanSquare(), leastFloor, FLOOR);
    return measure(plain, rest, lesser.values(), greater.values(), tone, floor);
  }

  /** Takes the best multiple of a cause out of the rest, and returns its root mean square. */
  private static double explain(float[] rest, Plane cause, float most) {
    float energy = Plane.dot(cause.values(), cause.values());
    float amount = Math.clamp(Plane.dot(rest, cause.values()) / (energy + 1), -most, most);
    Plane.add(rest, -amount, cause.values());
    return amount * Math.sqrt(energy / rest.length);
  }

  /** An error is set against the lesser range, so that a new mark does not excuse itself. */
  private static Difference measure(
      float[] plain, float[] rest, float[] lesser, float[] greater, double tone, float floor) {
    double contrast = 0;
    double busy = 0;
    double along = 0;
    double energy = BLANK;
    double noise = 0;
    double grain = 0;
    double peak = 0;
    for (int i = 0; i < rest.length; i++) {
      float least = lesser[i];
      float most = greater[i];
      float error = Math.abs(rest[i]) / (least + floor);
      // Explaining a large edit leaves errors in cells that had none.
      float plainError = Math.abs(plain[i]) / (least + floor);
      contrast += least;
      busy += least >= FLAT ? 1 : 0;
      along += Math.abs(rest[i]) * most;
      energy += most * (most + floor / 2);
      noise += error;
      grain += error <= SMALL_ERROR ? Math.min(error, plainError) : 0;
      peak = Math.max(peak, error);
    }
    int cells = rest.length;
    return new Difference(
        tone, contrast / cells, busy / cells, along / energy, noise / cells, grain / cells, peak);
  }
}
