package akin.extractor.video;

import akin.extractor.media.Picture;

/** Finds the black bars that fit a frame to a screen of other proportions. */
final class Bars {
  /** No channel of a bar's pixel is brighter, even beside the picture in a poor JPEG. */
  static int BLACK = 24;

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
      for (int i = 0; i < length; i++) {
        if (!isBlack(pixels[line * between + i * along])
            || !isBlack(pixels[(lines - 1 - line) * between + i * along])) {
          return line;
        }
      }
    }
    return 0;
  }

  private static boolean isBlack(int rgb) {
    return (rgb >> 16 & 0xff) <= BLACK && (rgb >> 8 & 0xff) <= BLACK && (rgb & 0xff) <= BLACK;
  }
}
