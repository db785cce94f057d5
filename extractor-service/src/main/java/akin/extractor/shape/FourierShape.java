package akin.extractor.shape;

import org.jtransforms.fft.DoubleFFT_1D;

/** The classic Fourier descriptor: the sizes of the harmonics of a contour, read as x + iy. */
public final class FourierShape {
  private static final int POINTS = 128;
  private static final DoubleFFT_1D FFT = new DoubleFFT_1D(POINTS);

  private FourierShape() {}

  /**
   * Returns the harmonics -1, 2, -2, 3 and so on, at most 126, as shares of the shape's radius.
   * Place, size, turn, mirroring and the contour's start do not change them. They are all 0 for a
   * disc, and suit {@code l2}.
   */
  public static float[] of(Silhouette silhouette, int length) {
    Outline outline = silhouette.outline(POINTS);
    double[] spectrum = new double[2 * POINTS];
    for (int i = 0; i < POINTS; i++) {
      spectrum[2 * i] = outline.x(i) - outline.x(0);
      spectrum[2 * i + 1] = outline.y(i) - outline.y(0);
    }
    FFT.complexForward(spectrum);
    double energy = 0;
    for (int i = 2; i < spectrum.length; i++) {
      energy += spectrum[i] * spectrum[i];
    }
    float[] shares = new float[length];
    for (int i = 0; i < length && energy > 0; i++) {
      int harmonic = i % 2 == 0 ? POINTS - 1 - i / 2 : 2 + i / 2;
      shares[i] =
          (float)
              (StrictMath.hypot(spectrum[2 * harmonic], spectrum[2 * harmonic + 1])
                  / Math.sqrt(energy));
    }
    return shares;
  }
}
