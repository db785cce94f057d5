package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.descriptor.Tally;
import akin.extractor.media.Picture;
import com.google.common.collect.ObjectArrays;

/**
 * The local phase quantisation of Ojansivu and Heikkilä (ICISP 2008), without its whitening: a
 * histogram of the signs of the four lowest Fourier coefficients in a window around each pixel, as
 * square roots of shares. Blur, brightness and contrast hardly change those.
 */
public final class LocalPhases extends GlobalDescriptor {
  private static final int BINS = 256;

  /** Above the rounding errors in a flat window, and below what one grey level does. */
  private static final float TIE = 1e-4f;

  /** A cosine, a sine and a constant, across the window. */
  private final Kernel[] kernels;

  private LocalPhases(int window, String name, double scale) {
    super(schema("lpq-" + window, 1, name, BINS, "l1").setScale(scale));
    kernels =
        ObjectArrays.concat(
            Kernel.waves(window / 2, 1.0 / window, _ -> 1), Kernel.box(window / 2, 1));
  }

  /** Looks at 3 by 3 pixels, which suits the grain of materials. */
  public static LocalPhases fine() {
    return new LocalPhases(3, "phases", 4.1);
  }

  /** Looks at 7 by 7 pixels, which suits photos. */
  public static LocalPhases coarse() {
    return new LocalPhases(7, "texture", 2.8);
  }

  @Override
  public float[] describe(Picture picture) {
    Plane grey = Plane.grey(small(picture));
    Plane[] across = grey.across(kernels);
    Plane[] even = across[0].down(kernels);
    Plane[] odd = across[1].down(kernels);
    Plane[] flat = across[2].down(kernels[0], kernels[1]);
    // The real and the imaginary parts of waves that run across, down and along both diagonals.
    Plane[] parts = {
      even[2],
      odd[2],
      flat[0],
      flat[1],
      even[0].minus(odd[1]),
      odd[0].plus(even[1]),
      even[0].plus(odd[1]),
      odd[0].minus(even[1])
    };
    int[] codes = new int[grey.values.length];
    for (int bit = 0; bit < parts.length; bit++) {
      parts[bit].mark(TIE, bit, codes);
    }
    Tally tally = new Tally(BINS);
    for (int code : codes) {
      tally.add(code);
    }
    return tally.roots();
  }
}
