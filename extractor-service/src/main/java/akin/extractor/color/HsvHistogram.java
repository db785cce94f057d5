package akin.extractor.color;

import akin.extractor.descriptor.PictureDescriptor;
import akin.extractor.media.Picture;
import akin.v1.FeatureSchema;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The share of a picture in each of 166 colours: 18 hues by 3 saturations by 3 values, and 4 greys.
 * Histograms are compared by QBIC's quadratic form, under which similar colours partly match.
 */
public final class HsvHistogram implements PictureDescriptor {
  private static final int HUES = 18;
  private static final int SATURATIONS = 3;
  private static final int VALUES = 3;
  private static final int GREYS = 4;
  private static final int COLOURS = HUES * SATURATIONS * VALUES;
  private static final int BINS = COLOURS + GREYS;

  /** Paler or darker pixels than these have no hue to speak of. */
  private static final float MIN_SATURATION = 0.1f;

  private static final float MIN_VALUE = 0.1f;

  /** How fast the similarity of two colours falls with their distance in the HSV cylinder. */
  private static final double FALL_OFF = 2;

  private final FeatureSchema feature =
      FeatureSchema.newBuilder()
          .setName("color")
          .setExtractor("hsv-histogram")
          .setExtractorVersion(1)
          .setDimension(BINS)
          .setDistance("quadratic")
          .addAllMatrix(similarities())
          .build();

  @Override
  public FeatureSchema feature() {
    return feature;
  }

  @Override
  public float[] describe(Picture picture) {
    int[] pixels = picture.pixels();
    int[] counts = new int[BINS];
    float[] hsv = new float[3];
    for (int pixel : pixels) {
      Color.RGBtoHSB(pixel >> 16 & 0xff, pixel >> 8 & 0xff, pixel & 0xff, hsv);
      counts[bin(hsv[0], hsv[1], hsv[2])]++;
    }
    float[] shares = new float[BINS];
    for (int bin = 0; bin < BINS; bin++) {
      shares[bin] = (float) counts[bin] / pixels.length;
    }
    return shares;
  }

  private static int bin(float hue, float saturation, float value) {
    if (saturation < MIN_SATURATION || value < MIN_VALUE) {
      return COLOURS + step(value, 0, GREYS);
    }
    // Rounding puts pure red, green and blue in the middle of a bin, not on an edge.
    int hueStep = Math.round(hue * HUES) % HUES;
    return (hueStep * SATURATIONS + step(saturation, MIN_SATURATION, SATURATIONS)) * VALUES
        + step(value, MIN_VALUE, VALUES);
  }

  private static int step(float value, float least, int steps) {
    return Math.min(steps - 1, (int) ((value - least) / (1 - least) * steps));
  }

  private static double middle(int step, float least, int steps) {
    return least + (1 - least) * (step + 0.5) / steps;
  }

  /** Returns the middle of a bin as a point in the HSV cylinder. */
  private static double[] centre(int bin) {
    if (bin >= COLOURS) {
      return new double[] {0, 0, middle(bin - COLOURS, 0, GREYS)};
    }
    int hueStep = bin / (SATURATIONS * VALUES);
    double angle = 2 * Math.PI * hueStep / HUES;
    double saturation = middle(bin / VALUES % SATURATIONS, MIN_SATURATION, SATURATIONS);
    return new double[] {
      saturation * StrictMath.cos(angle),
      saturation * StrictMath.sin(angle),
      middle(bin % VALUES, MIN_VALUE, VALUES)
    };
  }

  /**
   * Unlike 1 - d / dmax, a similarity of exp(-c d) gives a positive definite matrix for any bins.
   */
  private static List<Double> similarities() {
    List<double[]> centres = IntStream.range(0, BINS).mapToObj(HsvHistogram::centre).toList();
    List<Double> matrix = new ArrayList<>();
    for (double[] a : centres) {
      for (double[] b : centres) {
        double distance = StrictMath.hypot(StrictMath.hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
        matrix.add(StrictMath.exp(-FALL_OFF * distance));
      }
    }
    return matrix;
  }
}
