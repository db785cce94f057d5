package akin.extractor.media;

import java.util.Arrays;

/** Resizes pictures by area, which neither aliases nor favours a side or a direction. */
final class AreaMeans {
  /*
   * Rows are summed first, in loops that the JIT vectorises, so the slower sums along a row are
   * made only for the rows of the result. Lengths are counted in units of which a source pixel has
   * as many as the result has pixels, and the other way round, so that all overlaps are whole.
   */

  private final int width;
  private final int height;
  private final int newWidth;
  private final int newHeight;
  private final int[] resized;

  private final int[] row;
  private final int[] alpha;
  private final int[] red;
  private final int[] green;
  private final int[] blue;

  /** For each new column in turn, the source columns that it covers and their shares in it. */
  private final int[] columns;

  private final float[] shares;
  private final int[] ends;

  private int rowsMade;
  private int filled;

  AreaMeans(int width, int height, int newWidth, int newHeight) {
    this.width = width;
    this.height = height;
    this.newWidth = newWidth;
    this.newHeight = newHeight;
    resized = new int[newWidth * newHeight];
    row = new int[width];
    alpha = new int[width];
    red = new int[width];
    green = new int[width];
    blue = new int[width];
    columns = new int[width + newWidth];
    shares = new float[width + newWidth];
    ends = new int[newWidth];
    int count = 0;
    for (int x = 0; x < newWidth; x++) {
      long from = (long) x * width;
      long to = from + width;
      for (long column = from / newWidth; column * newWidth < to; column++) {
        long overlap = Math.min(to, (column + 1) * newWidth) - Math.max(from, column * newWidth);
        columns[count] = (int) column;
        shares[count++] = (float) overlap / width / height;
      }
      ends[x] = count;
    }
  }

  static Picture resize(Picture picture, int width, int height) {
    AreaMeans means = new AreaMeans(picture.width(), picture.height(), width, height);
    for (int y = 0; y < picture.height(); y++) {
      means.add(picture.pixels(), y * picture.width());
    }
    return means.picture();
  }

  /** Takes the next row. */
  void add(int[] pixels, int start) {
    if (width == newWidth && height == newHeight) {
      System.arraycopy(pixels, start, resized, width * rowsMade++, width);
      return;
    }
    System.arraycopy(pixels, start, row, 0, width);
    for (int left = newHeight; left > 0; ) {
      int overlap = Math.min(left, height - filled);
      sum(row, 24, overlap, alpha);
      sum(row, 16, overlap, red);
      sum(row, 8, overlap, green);
      sum(row, 0, overlap, blue);
      left -= overlap;
      filled += overlap;
      if (filled == height) {
        narrow(newWidth * rowsMade++);
        filled = 0;
      }
    }
  }

  /** Returns the result, once all rows are added. */
  Picture picture() {
    return new Picture(newWidth, newHeight, resized);
  }

  private static void sum(int[] row, int shift, int weight, int[] sums) {
    for (int x = 0; x < row.length; x++) {
      sums[x] += weight * (row[x] >>> shift & 0xff);
    }
  }

  private void narrow(int start) {
    for (int x = 0, i = 0; x < newWidth; x++) {
      float a = 0.5f;
      float r = 0.5f;
      float g = 0.5f;
      float b = 0.5f;
      for (int end = ends[x]; i < end; i++) {
        int column = columns[i];
        float share = shares[i];
        a += share * alpha[column];
        r += share * red[column];
        g += share * green[column];
        b += share * blue[column];
      }
      resized[start + x] = (int) a << 24 | (int) r << 16 | (int) g << 8 | (int) b;
    }
    Arrays.fill(alpha, 0);
    Arrays.fill(red, 0);
    Arrays.fill(green, 0);
    Arrays.fill(blue, 0);
  }
}
