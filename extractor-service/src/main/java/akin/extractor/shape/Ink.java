package akin.extractor.shape;

import akin.extractor.media.Picture;
import boofcv.alg.filter.binary.GThresholdImageOps;
import boofcv.struct.image.GrayU8;
import java.util.Arrays;

/**
 * Tells what is drawn from its plain ground, whose colour is the median of the picture's rim. Alpha
 * counts as a fourth channel, so a transparent ground is no special case.
 */
final class Ink {
  /** Less contrast than this, out of 255, is noise. */
  private static final int FAINTEST = 8;

  /** More than this is ink, however much stronger the rest of the drawing is. */
  private static final int CERTAIN = 64;

  private Ink() {}

  /** Returns 1 for each pixel that stands out from the ground, and 0 for the others. */
  static GrayU8 of(Picture picture) {
    int[] pixels = picture.pixels();
    int[] rim = rim(picture);
    int[] contrast = new int[pixels.length];
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      int ground = median(rim, shift);
      for (int i = 0; i < pixels.length; i++) {
        contrast[i] = Math.max(contrast[i], Math.abs((pixels[i] >>> shift & 0xff) - ground));
      }
    }
    int[] histogram = new int[256];
    for (int value : contrast) {
      histogram[value]++;
    }
    int threshold =
        Math.clamp(
            GThresholdImageOps.computeOtsu(histogram, histogram.length, pixels.length),
            FAINTEST,
            CERTAIN);
    GrayU8 ink = new GrayU8(picture.width(), picture.height());
    for (int i = 0; i < pixels.length; i++) {
      ink.data[i] = (byte) (contrast[i] > threshold ? 1 : 0);
    }
    return ink;
  }

  private static int[] rim(Picture picture) {
    int width = picture.width();
    int height = picture.height();
    int[] pixels = picture.pixels();
    int[] rim = Arrays.copyOf(pixels, 2 * (width + height));
    System.arraycopy(pixels, pixels.length - width, rim, width, width);
    for (int y = 0; y < height; y++) {
      rim[2 * (width + y)] = pixels[y * width];
      rim[2 * (width + y) + 1] = pixels[y * width + width - 1];
    }
    // A logo that is cut out closely may cover most of the rim, and is still no ground.
    int[] clear = Arrays.stream(rim).filter(pixel -> pixel >>> 24 == 0).toArray();
    return clear.length > rim.length / 10 ? clear : rim;
  }

  private static int median(int[] pixels, int shift) {
    return Arrays.stream(pixels)
        .map(pixel -> pixel >>> shift & 0xff)
        .sorted()
        .toArray()[pixels.length / 2];
  }
}
