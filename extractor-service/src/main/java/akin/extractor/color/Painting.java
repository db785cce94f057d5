package akin.extractor.color;

import akin.extractor.media.Picture;
import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The paint in each cell of a square grid. What is transparent is blank. In a picture without
 * transparency, white is taken for the canvas and is blank too.
 */
final class Painting {
  /** The least value of each channel in white, which forgives the noise of a JPEG. */
  private static final int WHITE = 248;

  /** The mean colour of each cell's paint, as 0xRRGGBB. */
  final int[] colors;

  /** The share of each cell that is painted. */
  final double[] cover;

  private final Picture picture;
  private final boolean onCanvas;

  Painting(Picture picture, int side) {
    this.picture = picture;
    onCanvas = Arrays.stream(picture.pixels()).allMatch(pixel -> pixel >>> 24 == 0xff);
    colors = new int[side * side];
    cover = new double[side * side];
    for (int cell = 0; cell < colors.length; cell++) {
      int[] pixels = pixels(cell % side, cell / side, side);
      double paint = Arrays.stream(pixels).mapToDouble(this::opacity).sum();
      cover[cell] = paint / pixels.length;
      for (int shift = 0; shift < 24 && paint > 0; shift += 8) {
        colors[cell] |= Math.clamp(Math.round(sum(pixels, shift) / paint), 0, 255) << shift;
      }
    }
  }

  /** Returns the pixels that touch a cell. */
  private int[] pixels(int column, int row, int side) {
    return span(row, side, picture.height())
        .flatMap(y -> span(column, side, picture.width()).map(x -> y * picture.width() + x))
        .map(i -> picture.pixels()[i])
        .toArray();
  }

  private static IntStream span(int cell, int side, int length) {
    return IntStream.range(cell * length / side, Math.ceilDiv((cell + 1) * length, side));
  }

  private double opacity(int pixel) {
    int least = Ints.min(pixel >> 16 & 0xff, pixel >> 8 & 0xff, pixel & 0xff);
    return onCanvas && least >= WHITE ? 0 : (pixel >>> 24) / 255.0;
  }

  /** Sums one channel of the paint alone, without the backdrop that shows through it. */
  private double sum(int[] pixels, int shift) {
    double sum = 0;
    for (int pixel : pixels) {
      double opacity = opacity(pixel);
      if (opacity > 0) {
        sum += (pixel >> shift & 0xff) - (1 - opacity) * (Picture.BACKDROP >> shift & 0xff);
      }
    }
    return sum;
  }
}
