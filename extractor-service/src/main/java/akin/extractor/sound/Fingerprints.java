package akin.extractor.sound;

import com.google.protobuf.ByteString;
import java.util.Arrays;

/**
 * Keeps the last three seconds of a sound, and makes their fingerprint. After Haitsma and Kalker
 * (2002), a bit tells whether a band gains on the next one from one slice of time to the next. We
 * compare ratios and not differences, so that a loud band does not decide its neighbours' bits.
 */
final class Fingerprints {
  private static final int BANDS = MelBands.NARROW;
  private static final int SLICES = 33;

  static final int FRAMES_IN_SLICE = 9;
  static final int FRAMES = SLICES * FRAMES_IN_SLICE;
  static final int BITS = (BANDS - 1) * (SLICES - 1);

  /**
   * A share of the mean amplitude, added to every band so that noise in the valleys counts little.
   */
  private static final double FLOOR = 0.1;

  /** Where nothing changes, the bit is 0 and is not left to chance. */
  private static final double MARGIN = 1.02;

  private final float[][] ring = new float[FRAMES][BANDS];
  private int next;

  void add(float[] bands) {
    for (int band = 0; band < BANDS; band++) {
      ring[next][band] = (float) Math.sqrt(bands[band]);
    }
    next = (next + 1) % FRAMES;
  }

  /** Returns the summed amplitudes in each band of the slice from a frame on; 0 is the oldest. */
  float[] slice(int first) {
    float[] slice = new float[BANDS];
    for (int position = first; position < first + FRAMES_IN_SLICE; position++) {
      float[] frame = ring[(next + position) % FRAMES];
      for (int band = 0; band < BANDS; band++) {
        slice[band] += frame[band];
      }
    }
    return slice;
  }

  ByteString bits() {
    float[][] slices = new float[SLICES][];
    Arrays.setAll(slices, i -> slice(i * FRAMES_IN_SLICE));
    double floor = 0;
    for (float[] slice : slices) {
      floor += FLOOR * Analysis.sum(slice, 0, BANDS) / (SLICES * BANDS);
    }
    byte[] bits = new byte[BITS / Byte.SIZE];
    for (int bit = 0; bit < BITS; bit++) {
      float[] before = slices[bit / (BANDS - 1)];
      float[] after = slices[bit / (BANDS - 1) + 1];
      int band = bit % (BANDS - 1);
      double rise = (after[band] + floor) * (before[band + 1] + floor);
      double fall = (before[band] + floor) * (after[band + 1] + floor);
      bits[bit / Byte.SIZE] |= (byte) (rise > MARGIN * fall ? 0x80 >> bit % Byte.SIZE : 0);
    }
    return ByteString.copyFrom(bits);
  }
}
