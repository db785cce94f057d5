package akin.extractor.sound;

import java.util.function.Consumer;
import org.jtransforms.fft.FloatFFT_1D;

/**
 * Turns blocks of samples into the power spectra of overlapping Hann windows. Window i is centred
 * on sample i * hop, with silence before and after the sound.
 */
final class Spectra {
  private final int hop;
  private final Consumer<float[]> listener;
  private final FloatFFT_1D transform;
  private final float[] window;
  private final float[] samples;
  private final float[] work;
  private final float[] powers;
  private int filled;

  /** The listener gets the powers of size / 2 frequencies, in an array that is used again. */
  Spectra(int size, int hop, Consumer<float[]> listener) {
    this.hop = hop;
    this.listener = listener;
    transform = new FloatFFT_1D(size);
    window = new float[size];
    for (int i = 0; i < size; i++) {
      window[i] = (float) (0.5 - 0.5 * StrictMath.cos(2 * Math.PI * i / size));
    }
    samples = new float[size];
    work = new float[size];
    powers = new float[size / 2];
    filled = size / 2;
  }

  void add(float[] block) {
    for (int at = 0; at < block.length; ) {
      int count = Math.min(block.length - at, samples.length - filled);
      System.arraycopy(block, at, samples, filled, count);
      at += count;
      filled += count;
      if (filled == samples.length) {
        emit();
        filled -= hop;
        System.arraycopy(samples, hop, samples, 0, filled);
      }
    }
  }

  void finish() {
    add(new float[samples.length / 2]);
  }

  private void emit() {
    for (int i = 0; i < work.length; i++) {
      work[i] = samples[i] * window[i];
    }
    transform.realForward(work);
    // The first two are left at 0, since a constant offset spreads over them.
    for (int k = 2; k < powers.length; k++) {
      powers[k] = work[2 * k] * work[2 * k] + work[2 * k + 1] * work[2 * k + 1];
    }
    listener.accept(powers);
  }
}
