package akin.extractor.sound;

/**
 * Computes mel-frequency cepstral coefficients (Davis and Mermelstein, 1980). The one for loudness
 * is left out, and the floor is relative to the frame, so that a gain changes nothing.
 */
final class Cepstrum {
  /** A share of the mean band. It hides what codecs and quiet rooms put in the valleys. */
  private static final double FLOOR = 0.003;

  /** Evens out the coefficients, which shrink with their order. */
  private static final double LIFTER = 0.4;

  /** Raises the treble by 3 dB an octave. */
  private final double[] emphasis;

  /** For each band, its share in each coefficient. */
  private final double[][] basis;

  /** Reads so many of the lowest mel bands. */
  Cepstrum(int bands, int coefficients) {
    emphasis = new double[bands];
    basis = new double[bands][coefficients];
    for (int band = 0; band < bands; band++) {
      emphasis[band] = StrictMath.hypot(MelBands.hertz(band), 100);
      for (int order = 1; order <= coefficients; order++) {
        basis[band][order - 1] =
            StrictMath.cos(Math.PI * order * (band + 0.5) / bands)
                * StrictMath.pow(order, LIFTER)
                / bands;
      }
    }
  }

  /** Takes a frame that is not silent. */
  double[] of(float[] bands) {
    double sum = 0;
    for (int band = 0; band < emphasis.length; band++) {
      sum += emphasis[band] * bands[band];
    }
    double scale = emphasis.length / sum;
    double[] coefficients = new double[basis[0].length];
    for (int band = 0; band < emphasis.length; band++) {
      double level = Math.log(emphasis[band] * bands[band] * scale + FLOOR);
      for (int i = 0; i < coefficients.length; i++) {
        coefficients[i] += level * basis[band][i];
      }
    }
    return coefficients;
  }
}
