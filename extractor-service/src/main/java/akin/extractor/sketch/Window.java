package akin.extractor.sketch;

import akin.v1.Box;

/** A square about some strokes, in pixels. It may reach beyond the picture. */
record Window(double centreX, double centreY, double side) {
  /** The side, in standard deviations of the strokes' places. */
  private static final double SPREAD = 3.6;

  /** The deviation of the attention that a subject gets, as a share of the picture's sides. */
  private static final double ATTENTION = 0.25;

  /** Returns the window about all strokes, of which there must be some. */
  static Window ofAll(Strokes strokes) {
    return about(strokes.weights, strokes.width);
  }

  /** Returns the window about the strongest strokes near the middle, the likely subject. */
  static Window ofSubject(Strokes strokes) {
    float[] across = bell(strokes.width, strokes.width / 2.0, ATTENTION * strokes.width);
    float[] down = bell(strokes.height, strokes.height / 2.0, ATTENTION * strokes.height);
    float[] weights = strokes.weights.clone();
    for (int y = 0, i = 0; y < strokes.height; y++) {
      for (int x = 0; x < strokes.width; x++, i++) {
        weights[i] *= weights[i] * across[x] * down[y];
      }
    }
    return about(weights, strokes.width);
  }

  private static Window about(float[] weights, int width) {
    double mass = 0;
    double sumX = 0;
    double sumY = 0;
    double squares = 0;
    for (int y = 0; y < weights.length / width; y++) {
      for (int x = 0; x < width; x++) {
        double weight = weights[y * width + x];
        mass += weight;
        sumX += weight * x;
        sumY += weight * y;
        squares += weight * (x * x + y * y);
      }
    }
    double meanX = sumX / mass;
    double meanY = sumY / mass;
    double variance = (squares / mass - meanX * meanX - meanY * meanY) / 2;
    return new Window(meanX + 0.5, meanY + 0.5, SPREAD * Math.sqrt(Math.max(1, variance)));
  }

  /** Returns a Gaussian over a row of pixels, without its tails, which are slow to multiply. */
  static float[] bell(int length, double centre, double deviation) {
    float[] bell = new float[length];
    for (int i = 0; i < length; i++) {
      double offset = (i + 0.5 - centre) / deviation;
      bell[i] = Math.abs(offset) < 4 ? (float) StrictMath.exp(-offset * offset / 2) : 0;
    }
    return bell;
  }

  /** Returns as much of it as lies within a picture. */
  Box box(int width, int height) {
    double left = Math.max(0, (centreX - side / 2) / width);
    double top = Math.max(0, (centreY - side / 2) / height);
    return Box.newBuilder()
        .setX((float) left)
        .setY((float) top)
        .setWidth((float) (Math.min(1, (centreX + side / 2) / width) - left))
        .setHeight((float) (Math.min(1, (centreY + side / 2) / height) - top))
        .build();
  }
}
