package akin.extractor.video;

import akin.extractor.media.Picture;
import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import java.util.Arrays;

/**
 * A frame as a unit vector: a grid of its lightness and a coarser one of its colour, each less its
 * mean, and those means. Size, proportions and black bars do not change it, and contrast hardly.
 */
final class FrameLayout {
  private static final int SIDE = 12;
  private static final int COLOR_SIDE = 4;
  static final int DIMENSION = SIDE * SIDE + 2 * COLOR_SIDE * COLOR_SIDE + 3 + 1;

  /** The weights of the colour grids and of the means, against the grid of lightness. */
  private static final double COLOR = 1.5;

  private static final double MEAN = 0.3;

  /**
   * The last coordinate, in units of CIELAB. It is most of the vector of a frame that has less
   * contrast, which keeps noise from being stretched into a pattern.
   */
  private static final double FAINT = 1;

  final float[] vector;

  /** Whether it shows next to nothing, as at the ends of a fade. */
  final boolean flat;

  FrameLayout(Picture frame) {
    Picture grid = Bars.removed(frame).resized(SIDE, SIDE);
    float[] light = grid.lab()[0];
    float[][] color = grid.resized(COLOR_SIDE, COLOR_SIDE).lab();
    double[] pattern =
        Doubles.concat(
            deviations(light, 1), deviations(color[1], COLOR), deviations(color[2], COLOR));
    double[] rest = {
      MEAN * (mean(light) - 50), COLOR * MEAN * mean(color[1]), COLOR * MEAN * mean(color[2]), FAINT
    };
    flat = length(pattern) < FAINT;
    double[] all = Doubles.concat(pattern, rest);
    double length = length(all);
    vector = Floats.toArray(Arrays.stream(all).mapToObj(value -> value / length).toList());
  }

  /** They are scaled so that a plane's length does not depend on its size. */
  private static double[] deviations(float[] plane, double weight) {
    double mean = mean(plane);
    double[] deviations = new double[plane.length];
    Arrays.setAll(deviations, i -> weight * (plane[i] - mean) / Math.sqrt(plane.length));
    return deviations;
  }

  private static double mean(float[] plane) {
    return Stats.meanOf(Floats.asList(plane));
  }

  private static double length(double[] values) {
    return Math.sqrt(Arrays.stream(values).map(value -> value * value).sum());
  }
}
