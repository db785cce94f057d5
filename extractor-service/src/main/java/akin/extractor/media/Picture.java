package akin.extractor.media;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.function.Function;

/** An upright sRGB picture at working size, for one thread. Nothing may change its arrays. */
public final class Picture {
  /** No decoded picture has a longer side. */
  public static final int LONGEST = 512;

  /** What shows through transparency. Both black and white drawings stand out against it. */
  public static final int BACKDROP = 0xa0a0a0;

  private final int width;
  private final int height;
  private final int[] pixels;
  private final Derived derived = new Derived();

  /**
   * Takes pixels row by row, each as 0xAARRGGBB. The colour is what shows over {@link #BACKDROP},
   * so most descriptors can ignore the alpha.
   */
  public Picture(int width, int height, int[] pixels) {
    checkArgument(width > 0 && pixels.length > 0 && pixels.length == width * height);
    this.width = width;
    this.height = height;
    this.pixels = pixels;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  public int[] pixels() {
    return pixels;
  }

  /** Returns each pixel's luma, from 0 to 1. */
  public float[] grey() {
    return derived.get("grey", float[].class, () -> ColorSpaces.luma(pixels));
  }

  /** Returns the planes L, a and b of CIELAB. L is from 0 to 100. */
  public float[][] lab() {
    return derived.get("lab", float[][].class, () -> ColorSpaces.lab(pixels));
  }

  /** Returns it stretched to a size. Each new pixel is the mean of the area that it covers. */
  public Picture resized(int newWidth, int newHeight) {
    return newWidth == width && newHeight == height
        ? this
        : derived.get(
            List.of(newWidth, newHeight),
            Picture.class,
            () -> AreaMeans.resize(this, newWidth, newHeight));
  }

  /** Returns it with its longer side at a length, in the same proportions. */
  public Picture fitted(int longest) {
    double scale = (double) longest / Math.max(width, height);
    return resized(Reduction.scaled(width, scale), Reduction.scaled(height, scale));
  }

  /** Returns it fitted to a length, unless it is smaller. */
  Picture within(int longest) {
    return Math.max(width, height) > longest ? fitted(longest) : this;
  }

  /** Returns an analysis that several descriptors need, which is made only once. */
  public <T> T derive(Class<T> type, Function<Picture, T> analysis) {
    return derived.get(type, type, () -> analysis.apply(this));
  }
}
