package akin.extractor.shape;

/** The classic Fourier descriptor: the sizes of the harmonics of a contour, read as x + iy. */
public final class FourierShape {
  private FourierShape() {}

  /**
   * Returns the harmonics -1, 2, -2, 3 and so on, at most 126, as shares of the shape's radius.
   * Place, size, turn, mirroring and the contour's start do not change them. They are all 0 for a
   * disc, and suit {@code l2}.
   */
  public static float[] of(Silhouette silhouette, int length) {
    Harmonics harmonics = Harmonics.of(silhouette);
    float[] shares = new float[length];
    for (int i = 0; i < length; i++) {
      shares[i] = (float) harmonics.size(i % 2 == 0 ? -1 - i / 2 : 2 + i / 2);
    }
    return shares;
  }
}
