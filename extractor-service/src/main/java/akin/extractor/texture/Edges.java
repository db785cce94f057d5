package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.Picture;

/** How strong, how straight and which way the edges are around each pixel of a picture's grey. */
final class Edges {
  /*
   * All three come from the structure tensor (Bigün and Granlund, ICCV 1987): the products of Sobel's
   * gradients, blurred. It holds a direction as a vector at twice the angle, so opposite gradients add.
   */

  /**
   * Direction 0 is that of upright edges, and each further one is turned 22.5 degrees clockwise.
   */
  static final int DIRECTIONS = 8;

  /** Strength 1 starts at a slope of 1.4 in 255 a pixel, and each further one at twice that. */
  static final int STRENGTHS = 6;

  /** Straightness 0 is that of a spot or a tangle, which has no direction to speak of. */
  static final int STRAIGHTNESSES = 3;

  private static final Kernel SLOPE = Kernel.odd(0, 0.5f);
  private static final Kernel SMOOTH = Kernel.even(0.5f, 0.25f);
  private static final float TAN_22_5 = (float) (Math.sqrt(2) - 1);

  /** The squared coherences that part the straightnesses. */
  private static final float BENT = 0.6f * 0.6f;

  private static final float STRAIGHT = 0.85f * 0.85f;

  /** By the signs of a doubled angle's sine and cosine, and whether each is of some size. */
  private static final byte[] OCTANTS = {
    0, 0, 0, 0, 0, 4, 0, 4, 2, 2, 6, 6, 1, 3, 7, 5,
  };

  final byte[] strength;
  final byte[] straightness;
  final byte[] direction;

  private Edges(Picture picture) {
    Plane grey = Plane.grey(picture);
    Plane across = grey.filter(SLOPE, SMOOTH);
    Plane down = grey.filter(SMOOTH, SLOPE);
    float[] xx = across.times(across).blurred().values;
    float[] yy = down.times(down).blurred().values;
    float[] xy = across.times(down).blurred().values;
    strength = new byte[xx.length];
    straightness = new byte[xx.length];
    direction = new byte[xx.length];
    for (int i = 0; i < xx.length; i++) {
      classify(i, xx[i] + yy[i], xx[i] - yy[i], 2 * xy[i]);
    }
  }

  /** Returns the edges of a picture's small copy. */
  static Edges of(Picture picture) {
    return GlobalDescriptor.small(picture).derive(Edges.class, Edges::new);
  }

  private void classify(int pixel, float energy, float cosine, float sine) {
    int octave = Math.getExponent(2 * 255 * 255 * energy) >> 1;
    strength[pixel] = (byte) Math.min(Math.max(octave, 0), STRENGTHS - 1);
    float aligned = cosine * cosine + sine * sine;
    // The addition keeps rounding errors in flat areas from passing for directions.
    float all = energy * energy + 1e-14f;
    straightness[pixel] =
        (byte) (Plane.below(BENT * all, aligned) + Plane.below(STRAIGHT * all, aligned));
    direction[pixel] =
        OCTANTS[
            Plane.below(cosine, 0)
                | Plane.below(sine, 0) << 1
                | Plane.below(TAN_22_5 * Math.abs(sine), Math.abs(cosine)) << 2
                | Plane.below(TAN_22_5 * Math.abs(cosine), Math.abs(sine)) << 3];
  }
}
