package akin.cli;

import akin.common.miniature.Plane;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.Random;

/** Makes pictures that stand for photos, pages and screenshots. Each seed gives another. */
final class Originals {
  static final int WIDTH = 384;
  static final int HEIGHT = 256;

  private Originals() {}

  interface Pixels {
    int argb(int x, int y);
  }

  static BufferedImage paint(int width, int height, int type, Pixels pixels) {
    int[] all = new int[width * height];
    Arrays.setAll(all, i -> pixels.argb(i % width, i / width));
    BufferedImage picture = new BufferedImage(width, height, type);
    picture.setRGB(0, 0, width, height, all, 0, width);
    return picture;
  }

  static BufferedImage paint(int width, int height, Pixels pixels) {
    return paint(width, height, BufferedImage.TYPE_INT_RGB, pixels);
  }

  static int rgb(double red, double green, double blue) {
    return new Color(level(red), level(green), level(blue)).getRGB();
  }

  private static int level(double value) {
    return Math.clamp(Math.round(value), 0, 255);
  }

  /** Returns clouds with detail at every scale, around 0. */
  static Plane clouds(Random random, int width, int height, int finest) {
    float[] sums = new float[width * height];
    for (int side = 3; side <= finest; side *= 2) {
      Plane octave = Plane.of(side, side, (_, _) -> (float) random.nextGaussian());
      Plane.add(sums, (float) (40 / Math.sqrt(side)), octave.resized(width, height).values());
    }
    return new Plane(width, height, sums);
  }

  static BufferedImage photo(long seed) {
    Random random = new Random(seed);
    Plane light = clouds(random, WIDTH, HEIGHT, 96);
    Plane warmth = clouds(random, WIDTH, HEIGHT, 6);
    return paint(
        WIDTH,
        HEIGHT,
        (x, y) -> {
          float grey = 120 + light.at(x, y);
          return rgb(grey + warmth.at(x, y), grey, grey - warmth.at(x, y));
        });
  }

  static BufferedImage page(long seed, int lines, int letters) {
    BufferedImage page = paint(600, 800, (_, _) -> -1);
    Random random = new Random(seed);
    for (int line = 0; line < lines; line++) {
      write(page, random, 60, 60 + 16 * line, letters);
    }
    return page;
  }

  /** All chats have the same bubbles. */
  static BufferedImage chat(long seed) {
    BufferedImage screen = paint(360, 780, (_, y) -> y < 70 ? 0x075e54 : 0xece5dd);
    Random random = new Random(seed);
    Graphics2D pen = screen.createGraphics();
    for (int message = 0; message < 13; message++) {
      int left = message % 3 == 0 ? 120 : 10;
      pen.setColor(left > 10 ? new Color(0xdcf8c6) : Color.WHITE);
      pen.fillRoundRect(left, 90 + 50 * message, 230, 40, 12, 12);
      write(screen, random, left + 10, 104 + 50 * message, 26);
    }
    return screen;
  }

  /** Letters are random strokes, so that no font is needed. */
  static void write(BufferedImage picture, Random random, int left, int top, int letters) {
    Graphics2D pen = picture.createGraphics();
    pen.setColor(Color.BLACK);
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setStroke(new BasicStroke(1.5f));
    for (int x = left; x < left + 8 * letters; x += 8) {
      for (int strokes = random.nextInt(6) == 0 ? 0 : 3; strokes > 0; strokes--) {
        pen.drawLine(
            x + random.nextInt(7),
            top + random.nextInt(11),
            x + random.nextInt(7),
            top + random.nextInt(11));
      }
    }
  }
}
