package akin.extractor.shape;

import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.jtransforms.fft.DoubleFFT_1D;

/** The Fourier coefficients of something that is measured at even steps round a contour. */
final class Harmonics {
  static final int POINTS = 128;

  private static final DoubleFFT_1D FFT = new DoubleFFT_1D(POINTS);

  private final double[] spectrum = new double[2 * POINTS];

  Harmonics(IntToDoubleFunction real, IntToDoubleFunction imaginary) {
    for (int i = 0; i < POINTS; i++) {
      spectrum[2 * i] = real.applyAsDouble(i) / POINTS;
      spectrum[2 * i + 1] = imaginary.applyAsDouble(i) / POINTS;
    }
    FFT.complexForward(spectrum);
  }

  /** Returns those of the contour itself, read as x + iy, at a radius of 1. */
  static Harmonics of(Silhouette silhouette) {
    Outline outline = silhouette.outline(POINTS).normalised();
    return new Harmonics(outline::x, outline::y);
  }

  /** Returns the sizes of a measure's first harmonics, which do not depend on where it starts. */
  static DoubleStream sizes(IntToDoubleFunction measure, int count) {
    return IntStream.range(0, count).mapToDouble(new Harmonics(measure, _ -> 0)::size);
  }

  Complex_F64 get(int harmonic) {
    int at = 2 * Math.floorMod(harmonic, POINTS);
    return new Complex_F64(spectrum[at], spectrum[at + 1]);
  }

  double size(int harmonic) {
    return get(harmonic).getMagnitude();
  }
}
