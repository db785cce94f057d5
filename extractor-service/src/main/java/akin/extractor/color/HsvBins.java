package akin.extractor.color;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.descriptor.Tally;
import akin.extractor.media.Picture;
import java.awt.Color;
import java.util.stream.IntStream;

/**
 * A picture in the 166 colours of Smith and Chang's VisualSEEk: 18 hues by 3 saturations by 3
 * values, and 4 greys.
 */
public final class HsvBins {
  private static final int HUES = 18;
  private static final int SATURATIONS = 3;
  private static final int VALUES = 3;
  private static final int GREYS = 4;
  private static final int COLOURS = HUES * SATURATIONS * VALUES;
  static final int COUNT = COLOURS + GREYS;

  /** The number of coarse colours: 9 hues, pale or not, by 3 values, and the greys. */
  public static final int COARSE = HUES / 2 * 2 * VALUES + GREYS;

  /** Paler or darker pixels than these have no hue to speak of. */
  private static final float MIN_SATURATION = 0.1f;

  private static final float MIN_VALUE = 0.1f;

  private static final int[] COARSE_BINS = IntStream.range(0, COUNT).map(HsvBins::merge).toArray();

  /** A colour. Each part is from 0 to 1. */
  record Hsv(double hue, double saturation, double value) {
    static Hsv of(int rgb) {
      float[] hsv = convert(rgb, new float[3]);
      return new Hsv(hsv[0], hsv[1], hsv[2]);
    }
  }

  private final int[] bins;
  private final Tally tally = new Tally(COUNT);

  private HsvBins(Picture picture) {
    int[] pixels = picture.pixels();
    float[] hsv = new float[3];
    bins = new int[pixels.length];
    for (int i = 0; i < bins.length; i++) {
      bins[i] = bin(convert(pixels[i], hsv));
      tally.add(bins[i]);
    }
  }

  /** Returns the colours of a picture's small copy. */
  public static HsvBins of(Picture picture) {
    return GlobalDescriptor.small(picture).derive(HsvBins.class, HsvBins::new);
  }

  Tally tally() {
    return tally;
  }

  /** Returns a pixel's coarse colour. */
  public int coarse(int pixel) {
    return COARSE_BINS[bins[pixel]];
  }

  private static int merge(int bin) {
    if (bin >= COLOURS) {
      return COARSE - GREYS + bin - COLOURS;
    }
    int hue = (bin / (SATURATIONS * VALUES) + 1) % HUES / 2;
    return (2 * hue + Math.min(1, bin / VALUES % SATURATIONS)) * VALUES + bin % VALUES;
  }

  private static float[] convert(int rgb, float[] hsv) {
    return Color.RGBtoHSB(rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff, hsv);
  }

  static int bin(int rgb) {
    return bin(convert(rgb, new float[3]));
  }

  private static int bin(float[] hsv) {
    if (hsv[1] < MIN_SATURATION || hsv[2] < MIN_VALUE) {
      return COLOURS + step(hsv[2], 0, GREYS);
    }
    // Rounding puts pure red, green and blue in the middle of a bin, not on an edge.
    int hue = Math.round(hsv[0] * HUES) % HUES;
    return (hue * SATURATIONS + step(hsv[1], MIN_SATURATION, SATURATIONS)) * VALUES
        + step(hsv[2], MIN_VALUE, VALUES);
  }

  private static int step(float value, float least, int steps) {
    return Math.min(steps - 1, (int) ((value - least) * (steps / (1 - least))));
  }

  static Hsv centre(int bin) {
    if (bin >= COLOURS) {
      return new Hsv(0, 0, middle(bin - COLOURS, 0, GREYS));
    }
    int hue = bin / (SATURATIONS * VALUES);
    return new Hsv(
        (double) hue / HUES,
        middle(bin / VALUES % SATURATIONS, MIN_SATURATION, SATURATIONS),
        middle(bin % VALUES, MIN_VALUE, VALUES));
  }

  private static double middle(int step, float least, int steps) {
    return least + (1 - least) * (step + 0.5) / steps;
  }
}
