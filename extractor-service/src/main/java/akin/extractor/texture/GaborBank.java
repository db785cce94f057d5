package akin.extractor.texture;

import akin.extractor.media.Picture;

/** How strongly each pixel of a picture's grey is striped, at 4 scales and 6 orientations. */
public final class GaborBank {
  /*
   * The bank of Manjunath and Ma (PAMI 1996), with round envelopes, which make each filter separable.
   * One set of small filters serves all scales, on the levels of a Laplacian pyramid. Those have no
   * mean, so brightness alone gives no energy.
   */

  /** The wavelength is 3 pixels at scale 0, and doubles with each further one. */
  public static final int SCALES = 4;

  /**
   * Orientation 0 answers to upright stripes, and each further one is turned 30 degrees clockwise.
   */
  public static final int ORIENTATIONS = 6;

  private static final double WAVELENGTH = 3;
  private static final double DEVIATION = 1.7;
  private static final int RADIUS = 4;

  private final Plane[][] energies = new Plane[SCALES][];

  private GaborBank(Picture picture) {
    Plane level = Plane.grey(picture);
    for (int scale = 0; scale < SCALES; scale++) {
      Plane blurred = level.blurred();
      energies[scale] = filter(level.minus(blurred));
      level = blurred.thinned();
    }
  }

  /** Returns the bank of a picture at its own size, so pass a small one. It is made only once. */
  public static GaborBank of(Picture picture) {
    return picture.derive(GaborBank.class, GaborBank::new);
  }

  /**
   * Returns the magnitude of one filter's response at each pixel, row by row. Stripes from black to
   * white give about 0.13, and most of a photo is below 0.02.
   */
  public float[] energy(int scale, int orientation) {
    Plane full = energies[0][orientation];
    Plane level = energies[scale][orientation];
    float[] energy = new float[full.values.length];
    for (int y = 0; y < full.height; y++) {
      int row = nearest(y, scale, level.height) * level.width;
      for (int x = 0; x < full.width; x++) {
        energy[y * full.width + x] = level.values[row + nearest(x, scale, level.width)];
      }
    }
    return energy;
  }

  /** As {@link #energy}, at the size of the scale's level. */
  Plane level(int scale, int orientation) {
    return energies[scale][orientation];
  }

  private static int nearest(int place, int scale, int length) {
    return Math.min(length - 1, (place + (1 << scale) / 2) >> scale);
  }

  /** An orientation and its mirror image differ only in the signs of four real responses. */
  private static Plane[] filter(Plane detail) {
    Plane[] energies = new Plane[ORIENTATIONS];
    for (int orientation = 0; orientation <= ORIENTATIONS / 2; orientation++) {
      double angle = Math.PI * orientation / ORIENTATIONS;
      Plane[] across = detail.across(waves(StrictMath.cos(angle)));
      Kernel[] down = waves(StrictMath.sin(angle));
      Plane[] even = across[0].down(down);
      Plane[] odd = across[1].down(down);
      energies[orientation] = magnitude(even, odd, 1);
      if (orientation % (ORIENTATIONS / 2) != 0) {
        energies[ORIENTATIONS - orientation] = magnitude(even, odd, -1);
      }
    }
    return energies;
  }

  /** Returns the kernels along an axis that has a share of the frequency. */
  private static Kernel[] waves(double share) {
    return Kernel.waves(
        RADIUS,
        share / WAVELENGTH,
        tap ->
            StrictMath.exp(-tap * tap / (2 * DEVIATION * DEVIATION))
                / (DEVIATION * Math.sqrt(2 * Math.PI)));
  }

  private static Plane magnitude(Plane[] even, Plane[] odd, float sign) {
    float[] magnitudes = new float[even[0].values.length];
    for (int i = 0; i < magnitudes.length; i++) {
      float real = even[0].values[i] - sign * odd[1].values[i];
      float imaginary = odd[0].values[i] + sign * even[1].values[i];
      magnitudes[i] = (float) Math.sqrt(real * real + imaginary * imaginary);
    }
    return even[0].with(magnitudes);
  }
}
