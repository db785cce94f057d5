package akin.extractor.media;

import java.util.Arrays;

/** Resizes pictures by area, which neither aliases nor favours a side or a direction. */
final class AreaMeans {
  private static final int CHANNELS = 4;

  private AreaMeans() {}

  static Picture resize(Picture picture, int width, int height) {
    int[] pixels = picture.pixels();
    int[] resized = new int[width * height];
    float[][] row = new float[CHANNELS][picture.width()];
    for (int y = 0; y < height; y++) {
      for (float[] channel : row) {
        Arrays.fill(channel, 0);
      }
      for (int source = first(y, picture.height(), height);
          source < end(y, picture.height(), height);
          source++) {
        add(pixels, source * picture.width(), share(source, y, picture.height(), height), row);
      }
      narrow(row, resized, y * width, width);
    }
    return new Picture(width, height, resized);
  }

  private static void add(int[] pixels, int start, float share, float[][] row) {
    for (int channel = 0; channel < CHANNELS; channel++) {
      float[] sums = row[channel];
      int shift = 8 * channel;
      for (int x = 0; x < sums.length; x++) {
        sums[x] += share * (pixels[start + x] >>> shift & 0xff);
      }
    }
  }

  private static void narrow(float[][] row, int[] resized, int start, int width) {
    int from = row[0].length;
    for (int x = 0; x < width; x++) {
      float blue = 0.5f;
      float green = 0.5f;
      float red = 0.5f;
      float alpha = 0.5f;
      for (int source = first(x, from, width), end = end(x, from, width); source < end; source++) {
        float share = share(source, x, from, width);
        blue += share * row[0][source];
        green += share * row[1][source];
        red += share * row[2][source];
        alpha += share * row[3][source];
      }
      resized[start + x] = (int) alpha << 24 | (int) red << 16 | (int) green << 8 | (int) blue;
    }
  }

  private static int first(int target, int from, int to) {
    return target * from / to;
  }

  private static int end(int target, int from, int to) {
    return Math.ceilDiv((target + 1) * from, to);
  }

  /** Returns how much of a target pixel a source pixel covers, along one side. */
  private static float share(int source, int target, int from, int to) {
    int overlap =
        Math.min((source + 1) * to, (target + 1) * from) - Math.max(source * to, target * from);
    return (float) overlap / from;
  }
}
