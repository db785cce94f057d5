package akin.extractor.media;

import java.io.IOException;

/** Brings decoded pixels to working size a row at a time, over the backdrop. */
final class Reduction {
  private static final int GREY = Picture.BACKDROP & 0xff;

  private Reduction() {}

  /** Gives rows from the top, as 0xAARRGGBB that is not premultiplied. */
  interface Rows {
    void read(int y, int[] row) throws IOException;
  }

  static Picture of(int width, int height, int longest, Rows rows) throws IOException {
    MediaLimits.checkPicture(width, height);
    double scale = Math.min(1, (double) longest / Math.max(width, height));
    AreaMeans means = new AreaMeans(width, height, scaled(width, scale), scaled(height, scale));
    int[] row = new int[width];
    for (int y = 0; y < height; y++) {
      rows.read(y, row);
      flatten(row);
      means.add(row, 0);
    }
    return means.picture();
  }

  static int scaled(int side, double scale) {
    return (int) Math.max(1, Math.round(side * scale));
  }

  private static void flatten(int[] row) {
    int common = -1;
    for (int pixel : row) {
      common &= pixel;
    }
    if (common >>> 24 == 0xff) {
      return;
    }
    for (int x = 0; x < row.length; x++) {
      int pixel = row[x];
      int alpha = pixel >>> 24;
      int behind = GREY * (0xff - alpha) + 0x7f;
      row[x] =
          alpha << 24
              | (((pixel >> 16 & 0xff) * alpha + behind) / 0xff) << 16
              | (((pixel >> 8 & 0xff) * alpha + behind) / 0xff) << 8
              | ((pixel & 0xff) * alpha + behind) / 0xff;
    }
  }
}
