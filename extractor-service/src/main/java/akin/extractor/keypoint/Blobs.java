package akin.extractor.keypoint;

import boofcv.alg.filter.blur.BlurImageOps;
import boofcv.alg.misc.PixelMath;
import boofcv.alg.transform.pyramid.PyramidOps;
import boofcv.struct.image.GrayF32;
import java.util.ArrayList;
import java.util.List;

/** Finds the blobs of one octave of scales. */
final class Blobs {
  /*
   * The extrema of differences of Gaussians, after Lowe (IJCV 2004). We keep far fainter ones, since
   * a piece of sky has no others, and interpolate place and scale apart. BoofCV's SIFT detector
   * needs twice as many points for as many matches, and each point is a row of the index.
   */

  /** The blob is at least this many sigmas from every border, so that a crop shows most of it. */
  static final double MARGIN = 3;

  private static final double FIRST_SIGMA = 1.2;
  private static final int STEPS = 3;
  private static final int LEAST_SIDE = 16;

  /** Above rounding errors, for pixels from 0 to 1. */
  private static final float LEAST_STRENGTH = 1e-4f;

  /** A blob whose curvatures differ by more is an edge, along which it would slide. */
  private static final double CURVATURE_RATIO = 15;

  private final int octave;
  private final int width;
  private final int height;
  private final GrayF32[] levels = new GrayF32[STEPS + 3];
  private final float[][] differences = new float[STEPS + 2][];

  private Blobs(int octave, GrayF32 first) {
    this.octave = octave;
    this.width = first.width;
    this.height = first.height;
    levels[0] = first;
    for (int step = 0; step < differences.length; step++) {
      levels[step + 1] = blur(levels[step], sigma(step), sigma(step + 1));
      GrayF32 difference = first.createSameShape();
      PixelMath.subtract(levels[step + 1], levels[step], difference);
      differences[step] = difference.data;
    }
  }

  /** Returns those of all octaves. */
  static List<Blob> in(GrayF32 grey) {
    List<Blob> found = new ArrayList<>();
    GrayF32 first = blur(grey, 0.5, FIRST_SIGMA);
    for (int octave = 0; Math.min(first.width, first.height) >= LEAST_SIDE; octave++) {
      Blobs blobs = new Blobs(octave, first);
      for (int step = 1; step <= STEPS; step++) {
        blobs.collect(step, found);
      }
      first = new GrayF32(1, 1);
      PyramidOps.scaleDown2(blobs.levels[STEPS], first);
    }
    return found;
  }

  private static double sigma(double step) {
    return FIRST_SIGMA * Math.pow(2, step / STEPS);
  }

  private static GrayF32 blur(GrayF32 level, double from, double to) {
    double sigma = Math.sqrt(to * to - from * from);
    return BlurImageOps.gaussian(level, null, sigma, (int) Math.ceil(3 * sigma), null);
  }

  private void collect(int step, List<Blob> found) {
    // Interpolation moves a blob by up to a pixel, and half a step.
    int margin = (int) Math.ceil(MARGIN * sigma(step + 0.5)) + 1;
    for (int y = margin; y < height - margin; y++) {
      for (int x = margin; x < width - margin; x++) {
        if (isExtreme(step, y * width + x)) {
          interpolate(step, x, y, found);
        }
      }
    }
  }

  private boolean isExtreme(int step, int at) {
    float[] own = differences[step];
    float value = own[at];
    // One test rules out nearly all pixels, so its branch is easy to predict.
    float across = Math.min((value - own[at - 1]) * value, (value - own[at + 1]) * value);
    float down = Math.min((value - own[at - width]) * value, (value - own[at + width]) * value);
    if (Math.min(across, down) <= 0 || Math.abs(value) < LEAST_STRENGTH) {
      return false;
    }
    for (int other = step - 1; other <= step + 1; other++) {
      for (int row = at - width; row <= at + width; row += width) {
        for (int i = row - 1; i <= row + 1; i++) {
          if ((value - differences[other][i]) * value < 0) {
            return false;
          }
        }
      }
    }
    return true;
  }

  /** Adds the peak of a quadric through the pixels around an extreme one, unless it is an edge. */
  private void interpolate(int step, int x, int y, List<Blob> found) {
    float[] own = differences[step];
    int at = y * width + x;
    int up = at - width;
    int down = at + width;
    double xx = own[at - 1] + own[at + 1] - 2.0 * own[at];
    double yy = own[up] + own[down] - 2.0 * own[at];
    double xy = (own[up - 1] + own[down + 1] - own[up + 1] - own[down - 1]) / 4.0;
    double determinant = xx * yy - xy * xy;
    if (Math.pow((xx + yy) / (CURVATURE_RATIO + 1), 2) * CURVATURE_RATIO >= determinant) {
      return;
    }
    double slopeX = (own[at + 1] - own[at - 1]) / 2.0;
    double slopeY = (own[down] - own[up]) / 2.0;
    double finer = differences[step - 1][at] - own[at];
    double coarser = differences[step + 1][at] - own[at];
    found.add(
        new Blob(
            levels[step - 1],
            octave,
            x + Math.clamp((xy * slopeY - yy * slopeX) / determinant, -1, 1),
            y + Math.clamp((xy * slopeX - xx * slopeY) / determinant, -1, 1),
            sigma(finer == coarser ? step : step + (finer - coarser) / (2 * (finer + coarser))),
            Math.abs(own[at])));
  }
}
