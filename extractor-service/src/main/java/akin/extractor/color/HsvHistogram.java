package akin.extractor.color;

import akin.extractor.color.HsvBins.Hsv;
import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.Picture;
import akin.internal.v1.Clue;
import akin.v1.Cue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The share of a picture in each of the {@link HsvBins}. Histograms are compared by QBIC's
 * quadratic form (Hafner et al., PAMI 1995), under which similar colours partly match. It answers a
 * cue of colours.
 */
public final class HsvHistogram extends GlobalDescriptor {
  /** How fast the similarity of two colours falls with their distance in the HSV cylinder. */
  private static final double FALL_OFF = 2;

  public HsvHistogram() {
    super(
        schema("hsv-histogram", 1, "color", HsvBins.COUNT, "quadratic")
            .setScale(0.53)
            .addAllMatrix(similarities()));
  }

  @Override
  public float[] describe(Picture picture) {
    return HsvBins.of(picture).tally().shares();
  }

  @Override
  public Clue interpret(Cue cue) {
    return cue.hasColors() ? ColorQuery.clue(ColorShares.parse(cue.getColors())) : Clues.NONE;
  }

  /** Returns the middle of a bin as a point in the HSV cylinder. */
  private static double[] point(int bin) {
    Hsv centre = HsvBins.centre(bin);
    double angle = 2 * Math.PI * centre.hue();
    return new double[] {
      centre.saturation() * StrictMath.cos(angle),
      centre.saturation() * StrictMath.sin(angle),
      centre.value()
    };
  }

  /**
   * Unlike 1 - d / dmax, a similarity of exp(-c d) gives a positive definite matrix for any bins.
   */
  private static List<Double> similarities() {
    List<double[]> points =
        IntStream.range(0, HsvBins.COUNT).mapToObj(HsvHistogram::point).toList();
    List<Double> matrix = new ArrayList<>();
    for (double[] a : points) {
      for (double[] b : points) {
        double distance = StrictMath.hypot(StrictMath.hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
        matrix.add(StrictMath.exp(-FALL_OFF * distance));
      }
    }
    return matrix;
  }
}
