package akin.extractor.texture;

import java.util.function.IntToDoubleFunction;

/** A filter along a line, given from its middle on. The other half mirrors that, or negates it. */
final class Kernel {
  final float[] taps;
  final int parity;

  private Kernel(int parity, float[] taps) {
    this.parity = parity;
    this.taps = taps;
  }

  static Kernel even(float... taps) {
    return new Kernel(1, taps);
  }

  static Kernel odd(float... taps) {
    return new Kernel(-1, taps);
  }

  static Kernel box(int radius, double height) {
    return even(taps(radius, _ -> height));
  }

  /** Returns a cosine and a sine under an envelope. The frequency is in cycles a pixel. */
  static Kernel[] waves(int radius, double frequency, IntToDoubleFunction envelope) {
    double step = 2 * Math.PI * frequency;
    return new Kernel[] {
      even(taps(radius, tap -> envelope.applyAsDouble(tap) * StrictMath.cos(step * tap))),
      odd(taps(radius, tap -> envelope.applyAsDouble(tap) * StrictMath.sin(step * tap)))
    };
  }

  private static float[] taps(int radius, IntToDoubleFunction height) {
    float[] taps = new float[radius + 1];
    for (int tap = 0; tap <= radius; tap++) {
      taps[tap] = (float) height.applyAsDouble(tap);
    }
    return taps;
  }
}
