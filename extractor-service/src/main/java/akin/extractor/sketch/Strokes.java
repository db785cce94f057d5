package akin.extractor.sketch;

import akin.extractor.media.Picture;
import boofcv.alg.filter.blur.BlurImageOps;
import boofcv.alg.filter.derivative.DerivativeType;
import boofcv.alg.filter.derivative.GImageDerivativeOps;
import boofcv.alg.misc.ImageStatistics;
import boofcv.struct.border.BorderType;
import boofcv.struct.image.GrayF32;
import java.util.Arrays;

/**
 * How strongly a line runs through each pixel, and which way, by the structure tensor of CIELAB and
 * alpha (Di Zenzo, 1986). It takes an edge and a drawn line alike, whichever side is the darker. In
 * a texture, the directions cancel.
 */
final class Strokes {
  /** Fainter lines than this, in units of CIELAB, are noise. */
  private static final float FAINTEST = 1;

  /** A line this strong is meant, however much stronger the others in a drawing are. */
  private static final float CERTAIN = 8;

  /** In a photo, lines beyond this quantile count no more, so that a glint cannot take over. */
  private static final double STRONG = 0.97;

  final int width;
  final int height;
  final float[] weights;

  /** The gradient as a complex number, squared, so that opposite ones add up. */
  private final GrayF32 real;

  private final GrayF32 imaginary;

  private Strokes(Picture picture) {
    width = picture.width();
    height = picture.height();
    real = new GrayF32(width, height);
    imaginary = new GrayF32(width, height);
    for (float[] plane : picture.lab()) {
      add(plane);
    }
    add(opacity(picture.pixels()));
    BlurImageOps.gaussian(real, real, 1, 2, null);
    BlurImageOps.gaussian(imaginary, imaginary, 1, 2, null);
    weights = new float[width * height];
    for (int i = 0; i < weights.length; i++) {
      float squared = real.data[i] * real.data[i] + imaginary.data[i] * imaginary.data[i];
      weights[i] = (float) Math.sqrt(Math.sqrt(squared));
    }
  }

  /** Returns the contours that stand out from the rest of a photo. */
  static Strokes ofPhoto(Picture picture) {
    Strokes strokes = new Strokes(picture);
    float[] sorted = strokes.weights.clone();
    Arrays.sort(sorted);
    float mean = ImageStatistics.mean(strokes.image(sorted));
    float strong = sorted[(int) (STRONG * sorted.length)];
    strokes.keep(Math.max(FAINTEST, mean / 2), Math.max(CERTAIN, strong));
    return strokes;
  }

  /** Returns the lines of a drawing, without the grain and shadows of its paper. */
  static Strokes ofDrawing(Picture picture) {
    Strokes strokes = new Strokes(picture);
    float strongest = ImageStatistics.max(strokes.image(strokes.weights));
    // The ceiling evens out the pressure of the pen.
    strokes.keep(Math.clamp(strongest / 4, FAINTEST, CERTAIN), strongest / 2);
    return strokes;
  }

  boolean isBlank() {
    return ImageStatistics.max(image(weights)) == 0;
  }

  /** Returns the direction across a pixel's line, from 0 to 1 for half a turn. */
  double direction(int pixel) {
    double turns = StrictMath.atan2(imaginary.data[pixel], real.data[pixel]) / (2 * Math.PI);
    return turns < 0 ? turns + 1 : turns;
  }

  private void keep(float floor, float ceiling) {
    for (int i = 0; i < weights.length; i++) {
      weights[i] = Math.max(0, Math.min(weights[i], ceiling) - floor);
    }
  }

  private void add(float[] plane) {
    GrayF32 across = new GrayF32(width, height);
    GrayF32 down = new GrayF32(width, height);
    GImageDerivativeOps.gradient(
        DerivativeType.THREE, image(plane), across, down, BorderType.EXTENDED);
    for (int i = 0; i < plane.length; i++) {
      real.data[i] += across.data[i] * across.data[i] - down.data[i] * down.data[i];
      imaginary.data[i] += 2 * across.data[i] * down.data[i];
    }
  }

  /** Returns alpha on the scale of lightness. */
  private static float[] opacity(int[] pixels) {
    float[] opacity = new float[pixels.length];
    for (int i = 0; i < pixels.length; i++) {
      opacity[i] = (pixels[i] >>> 24) * (100 / 255f);
    }
    return opacity;
  }

  private GrayF32 image(float[] values) {
    GrayF32 image = new GrayF32();
    image.setData(values);
    image.reshape(width, height);
    return image;
  }
}
