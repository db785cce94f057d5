package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.Picture;
import java.util.Arrays;

/** The coarseness, contrast and directionality of any window of a picture, each from 0 to 1. */
final class TamuraMeasures {
  /*
   * After Tamura, Mori and Yamawaki (1978). We average the logarithm of the size of the grain, not the
   * size, and take directionality from the entropy of the directions, which needs no search for peaks.
   */

  /** The grain is looked for at sizes of 1, 2, 4, 8, 16 and 32 pixels. */
  private static final int OCTAVES = 6;

  /** A larger size wins if it differs nearly as much as the best, as Tamura advises. */
  private static final float NEARLY = 0.9f;

  /** Fainter edges than these are noise. */
  private static final int MIN_STRENGTH = 1;

  final int width;
  final int height;
  private final float[] grey;
  private final byte[] grain;
  private final Edges edges;

  private TamuraMeasures(Picture picture) {
    width = picture.width();
    height = picture.height();
    grey = picture.grey();
    grain = grain(Plane.grey(picture));
    edges = Edges.of(picture);
  }

  /** Returns the measures of a picture's small copy. */
  static TamuraMeasures of(Picture picture) {
    return GlobalDescriptor.small(picture).derive(TamuraMeasures.class, TamuraMeasures::new);
  }

  /** Returns the octave at which the squares on either side of each pixel differ most. */
  private static byte[] grain(Plane grey) {
    byte[] octaves = new byte[grey.values.length];
    float[] best = new float[octaves.length];
    // The mean of the square that has each pixel at its top left.
    Plane means = grey;
    for (int octave = 0; octave < OCTAVES; octave++) {
      int size = 1 << octave;
      float[] across = means.shifted(0, -size / 2).minus(means.shifted(-size, -size / 2)).values;
      float[] down = means.shifted(-size / 2, 0).minus(means.shifted(-size / 2, -size)).values;
      for (int i = 0; i < best.length; i++) {
        float gap = Math.max(Math.abs(across[i]), Math.abs(down[i]));
        best[i] = Math.max(best[i], gap);
        octaves[i] = gap >= NEARLY * best[i] ? (byte) octave : octaves[i];
      }
      means = means.average(means.shifted(size, 0));
      means = means.average(means.shifted(0, size));
    }
    return octaves;
  }

  float[] within(int left, int top, int columns, int rows) {
    int[] pixels = new int[columns * rows];
    for (int y = 0; y < rows; y++) {
      for (int x = 0; x < columns; x++) {
        pixels[y * columns + x] = (top + y) * width + left + x;
      }
    }
    return new float[] {coarseness(pixels), contrast(pixels), directionality(pixels)};
  }

  private float coarseness(int[] pixels) {
    int octaves = 0;
    for (int pixel : pixels) {
      octaves += grain[pixel];
    }
    return (float) octaves / pixels.length / (OCTAVES - 1);
  }

  /** The deviation over the fourth root of the kurtosis, which is a half at most. */
  private float contrast(int[] pixels) {
    double sum = 0;
    for (int pixel : pixels) {
      sum += grey[pixel];
    }
    double mean = sum / pixels.length;
    double second = 0;
    double fourth = 0;
    for (int pixel : pixels) {
      double square = (grey[pixel] - mean) * (grey[pixel] - mean);
      second += square;
      fourth += square * square;
    }
    return fourth == 0
        ? 0
        : (float) (2 * second / pixels.length / Math.sqrt(Math.sqrt(fourth / pixels.length)));
  }

  /** A pixel without an edge counts evenly for all directions. */
  private float directionality(int[] pixels) {
    int[] counts = new int[Edges.DIRECTIONS];
    for (int pixel : pixels) {
      counts[edges.direction[pixel]] += edges.strength[pixel] >= MIN_STRENGTH ? 1 : 0;
    }
    double even = (double) (pixels.length - Arrays.stream(counts).sum()) / counts.length;
    double entropy = 0;
    for (int count : counts) {
      double share = (count + even) / pixels.length;
      entropy -= share > 0 ? share * StrictMath.log(share) : 0;
    }
    // Near evenness the entropy falls with the square of the unevenness.
    return (float) Math.sqrt(Math.max(0, 1 - entropy / StrictMath.log(counts.length)));
  }
}
