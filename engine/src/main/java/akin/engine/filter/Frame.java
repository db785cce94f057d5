package akin.engine.filter;

/** Moves images to around the origin and to lengths near 1, where floats are accurate. */
final class Frame {
  /** Sums of squares stay finite below this. Clamping brings no two points further apart. */
  private static final double CLAMP = 1e15;

  final double[] mean;
  final double scale;

  Frame(double[] mean, double scale) {
    this.mean = mean;
    this.scale = scale;
  }

  static Frame around(Sample sample) {
    double[] mean = new double[sample.dimension()];
    for (int i = 0; i < sample.size(); i++) {
      double[] image = sample.image(i);
      for (int j = 0; j < mean.length; j++) {
        mean[j] += image[j] / sample.size();
      }
    }
    double squares = 0;
    for (int i = 0; i < sample.size(); i++) {
      double[] image = sample.image(i);
      for (int j = 0; j < mean.length; j++) {
        squares += (image[j] - mean[j]) * (image[j] - mean[j]);
      }
    }
    return new Frame(mean, squares > 0 ? 1 / Math.sqrt(squares / sample.size()) : 1);
  }

  float[] place(double[] image) {
    float[] placed = new float[image.length];
    for (int j = 0; j < placed.length; j++) {
      double value = (image[j] - mean[j]) * scale;
      placed[j] = (float) (Math.abs(value) <= CLAMP ? value : Math.copySign(CLAMP, value));
    }
    return placed;
  }
}
