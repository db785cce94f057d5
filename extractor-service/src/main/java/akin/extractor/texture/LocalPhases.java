package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.descriptor.Tally;
import akin.extractor.media.Picture;

/**
 * The local phase quantisation of Ojansivu and Heikkilä (ICISP 2008), without its whitening: a
 * histogram of the signs of the four lowest Fourier coefficients in a window around each pixel, as
 * square roots of shares. Blur, brightness and contrast hardly change those.
 */
public final class LocalPhases extends GlobalDescriptor {
  private static final int BINS = 256;

  /** Above the rounding errors in a flat window, and below what one grey level does. */
  private static final float TIE = 1e-4f;

  private final float[] ones;
  private final float[] cosine;
  private final float[] sine;

  private LocalPhases(int window, String name, double scale) {
    super(schema("lpq-" + window, 1, name, BINS, "l1").setScale(scale));
    ones = new float[window / 2 + 1];
    cosine = new float[ones.length];
    sine = new float[ones.length];
    for (int tap = 0; tap < ones.length; tap++) {
      ones[tap] = 1;
      cosine[tap] = (float) StrictMath.cos(2 * Math.PI * tap / window);
      sine[tap] = (float) StrictMath.sin(2 * Math.PI * tap / window);
    }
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
    Plane flat = grey.filter(1, 0, ones, 1);
    Plane even = grey.filter(1, 0, cosine, 1);
    Plane odd = grey.filter(1, 0, sine, -1);
    Plane evenEven = even.filter(0, 1, cosine, 1);
    Plane evenOdd = even.filter(0, 1, sine, -1);
    Plane oddEven = odd.filter(0, 1, cosine, 1);
    Plane oddOdd = odd.filter(0, 1, sine, -1);
    // The real and the imaginary parts of waves that run across, down and along both diagonals.
    Plane[] parts = {
      even.filter(0, 1, ones, 1), odd.filter(0, 1, ones, 1),
      flat.filter(0, 1, cosine, 1), flat.filter(0, 1, sine, -1),
      evenEven.minus(oddOdd), oddEven.plus(evenOdd),
      evenEven.plus(oddOdd), oddEven.minus(evenOdd)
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
