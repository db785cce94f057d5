package akin.extractor.sound;

import akin.extractor.media.Media;

/** Sums a spectrum in triangular bands of equal width in mels, from 50 Hz to 7.6 kHz. */
final class MelBands {
  /** The samples in a frame: 32 ms. */
  static final int FRAME = 512;

  static final int FRAMES_A_SECOND = 100;
  static final int ALL = 44;

  /** The bands under 3.9 kHz, which telephones and the meanest codecs keep. */
  static final int NARROW = 33;

  private static final double BIN_HERTZ = (double) Media.SAMPLE_RATE / FRAME;
  private static final int[] FIRST_BIN = new int[ALL];
  private static final float[][] WEIGHTS = new float[ALL][];

  static {
    for (int band = 0; band < ALL; band++) {
      double low = edge(band) / BIN_HERTZ;
      double middle = hertz(band) / BIN_HERTZ;
      double high = edge(band + 2) / BIN_HERTZ;
      FIRST_BIN[band] = (int) low + 1;
      WEIGHTS[band] = new float[(int) high - (int) low];
      for (int i = 0; i < WEIGHTS[band].length; i++) {
        int bin = FIRST_BIN[band] + i;
        WEIGHTS[band][i] =
            (float) Math.min((bin - low) / (middle - low), (high - bin) / (high - middle));
      }
    }
  }

  private MelBands() {}

  /** Returns the middle of a band. */
  static double hertz(int band) {
    return edge(band + 1);
  }

  private static double edge(int index) {
    return (700 + 50) * StrictMath.pow((700 + 3900.0) / (700 + 50), index / (NARROW + 1.0)) - 700;
  }

  static float[] of(float[] powers) {
    float[] bands = new float[ALL];
    for (int band = 0; band < ALL; band++) {
      float[] weights = WEIGHTS[band];
      float sum = 0;
      for (int i = 0; i < weights.length; i++) {
        sum += weights[i] * powers[FIRST_BIN[band] + i];
      }
      bands[band] = sum;
    }
    return bands;
  }
}
