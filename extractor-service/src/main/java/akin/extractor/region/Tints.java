package akin.extractor.region;

/** The colour space of regions: CIELAB, bent so that the shades of one thing lie close together. */
final class Tints {
  /** No tint has a greater first coordinate. */
  static final float LIGHTEST = 60;

  /** The other two coordinates are within this much of 0. */
  static final float MOST_VIVID = 50;

  /** As in CIE94, differences count less among vivid colours: half as much at this chroma. */
  private static final float HALF_CHROMA = 30;

  private Tints() {}

  /** Takes and returns three planes. */
  static float[][] of(float[][] lab) {
    float[][] tints = new float[3][lab[0].length];
    for (int i = 0; i < lab[0].length; i++) {
      float chroma = (float) Math.sqrt(lab[1][i] * lab[1][i] + lab[2][i] * lab[2][i]);
      float gain = 2 / (1 + chroma / HALF_CHROMA);
      tints[0][i] = LIGHTEST / 100 * lab[0][i];
      tints[1][i] = gain * lab[1][i];
      tints[2][i] = gain * lab[2][i];
    }
    return tints;
  }

  static float squaredDistance(float[][] some, int one, float[][] others, int other) {
    float sum = 0;
    for (int band = 0; band < 3; band++) {
      float difference = some[band][one] - others[band][other];
      sum += difference * difference;
    }
    return sum;
  }
}
