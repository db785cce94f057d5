package akin.extractor.color;

import akin.extractor.color.ColorShares.Share;
import akin.extractor.color.HsvBins.Hsv;
import akin.extractor.descriptor.Clues;
import akin.internal.v1.Clue;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Measures how far a histogram is from having some colours in their shares, whatever the rest. */
final class ColorQuery {
  /*
   * Let s say how far each bin counts as a named colour. A histogram x then has s.x of it, and the
   * matrix that sums s s' over the colours measures the errors in those shares and nothing else. A
   * colour's own bin counts for it alone, so the example that has each share there has no error.
   */

  /**
   * Red, orange, yellow, green, cyan, blue, magenta and red again, in degrees. Each is one step
   * from the next, since names lie closer among the warm hues.
   */
  private static final double[] HUES = {0, 35, 60, 120, 180, 240, 300, 360};

  private static final int STEPS = HUES.length - 1;

  // The differences at which a colour stops passing for another. Photos are duller than CSS
  // colours.
  private static final double HUE_REACH = 0.7;
  private static final double VIVIDNESS_REACH = 0.35;
  private static final double VALUE_REACH = 0.4;
  private static final double GREY_VALUE_REACH = 0.25;

  private ColorQuery() {}

  static Clue clue(List<Share> shares) {
    float[] example = new float[HsvBins.COUNT];
    // Colours that fall into one bin are one colour.
    Map<Integer, double[]> members = new TreeMap<>();
    for (Share share : shares) {
      int bin = HsvBins.bin(share.rgb());
      example[bin] += (float) share.share();
      members.computeIfAbsent(bin, _ -> likenesses(share.rgb()));
    }
    for (int bin = 0; bin < HsvBins.COUNT; bin++) {
      divide(bin, members);
    }
    Clue.Builder clue = Clue.newBuilder().addParts(Clues.part(example));
    for (int row = 0; row < HsvBins.COUNT; row++) {
      for (int column = 0; column < HsvBins.COUNT; column++) {
        double entry = 0;
        for (double[] member : members.values()) {
          entry += member[row] * member[column];
        }
        clue.addMatrix(entry);
      }
    }
    return clue.build();
  }

  /** Sees to it that a bin counts at most once among all colours. */
  private static void divide(int bin, Map<Integer, double[]> members) {
    double claims = Math.max(1, members.values().stream().mapToDouble(each -> each[bin]).sum());
    members.forEach(
        (own, member) ->
            member[bin] = own == bin ? 1 : members.containsKey(bin) ? 0 : member[bin] / claims);
  }

  /** Returns how far each bin passes for a colour, from 0 to 1. */
  private static double[] likenesses(int rgb) {
    Hsv own = HsvBins.centre(HsvBins.bin(rgb));
    double hue = steps(Hsv.of(rgb).hue());
    double[] likenesses = new double[HsvBins.COUNT];
    for (int bin = 0; bin < likenesses.length; bin++) {
      Hsv other = HsvBins.centre(bin);
      boolean grey = own.saturation() == 0 || other.saturation() == 0;
      double turn = grey ? 0 : Math.IEEEremainder(steps(other.hue()) - hue, STEPS) / HUE_REACH;
      double vivid = (vividness(other) - vividness(own)) / VIVIDNESS_REACH;
      double value = (other.value() - own.value()) / (grey ? GREY_VALUE_REACH : VALUE_REACH);
      double square = turn * turn + vivid * vivid + value * value;
      // Flat at the top and steep at the sides, as the meaning of a name is.
      likenesses[bin] = StrictMath.exp(-square * square);
    }
    return likenesses;
  }

  private static double vividness(Hsv color) {
    return Math.sqrt(color.saturation() * color.value());
  }

  private static double steps(double hue) {
    double degrees = 360 * hue;
    int step = 0;
    while (degrees > HUES[step + 1]) {
      step++;
    }
    return step + (degrees - HUES[step]) / (HUES[step + 1] - HUES[step]);
  }
}
