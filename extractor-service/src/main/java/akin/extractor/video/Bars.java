package akin.extractor.video;

import akin.extractor.media.Picture;

/** Finds the black bars that fit a frame to a screen of other proportions. */
final class Bars {
  /** The mean level of a bar's line is no higher, out of 255, even with the ringing of a JPEG. */
  private static final int BLACK = 6;

  /** The share of a side that one bar may take. An upright clip on a wide screen has 0.34. */
  private static final double WIDEST = 0.4;

  private Bars() {}

  /** Returns the frame without them. They come in equal pairs, unlike most shadows. */
  static Picture removed(Picture frame) {
    int width = frame.width();
    int height = frame.height();
    int top = thickness(frame.pixels(), height, width, width, 1);
    int left = thickness(frame.pixels(), width, 1, height, width);
    if (top + left == 0) {
      return frame;
    }
    int keptWidth = width - 2 * left;
    int keptHeight = height - 2 * top;
    int[] kept = new int[keptWidth * keptHeight];
    for (int y = 0; y < keptHeight; y++) {
      System.arraycopy(frame.pixels(), (top + y) * width + left, kept, y * keptWidth, keptWidth);
    }
    return new Picture(keptWidth, keptHeight, kept);
  }

  /** Counts the lines that are black at both ends, given the steps between and along lines. */
  private static int thickness(int[] pixels, int lines, int between, int length, int along) {
    for (int line = 0; line <= WIDEST * lines; line++) {
      if (!isBlack(pixels, line * between, length, along)
          || !isBlack(pixels, (lines - 1 - line) * between, length, along)) {
        return line;
      }
    }
    return 0;
  }

  private static boolean isBlack(int[] pixels, int start, int length, int step) {
    int sum = 0;
    for (int i = 0; i < length; i++) {
      int rgb = pixels[start + i * step];
      sum += (rgb >> 16 & 0xff) + (rgb >> 8 & 0xff) + (rgb & 0xff);
    }
    return sum <= 3 * BLACK * length;
  }
}
