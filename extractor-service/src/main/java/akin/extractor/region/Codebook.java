package akin.extractor.region;

import akin.extractor.media.ColorSpaces;
import java.util.Arrays;
import java.util.List;

/** The colours of all families. Each pixel counts for the nearest. */
final class Codebook {
  static final List<Family> FAMILIES = List.of(Family.values());

  private static final int[] COLORS = FAMILIES.stream().flatMapToInt(Family::colors).toArray();
  private static final int[] FAMILY_OF =
      FAMILIES.stream()
          .flatMapToInt(family -> family.colors().map(_ -> FAMILIES.indexOf(family)))
          .toArray();

  static final int SIZE = COLORS.length;

  private static final float[][] TINTS = Tints.of(ColorSpaces.lab(COLORS));

  /** The distance of tints over which a colour's share is spread. */
  private static final double SPREAD = 3;

  private Codebook() {}

  /** Tables that are made on first use, and so only where regions are wanted. */
  private static final class Tables {
    /** The nearest entry for each colour of five bits a channel. */
    static final byte[] NEAREST = new byte[1 << 15];

    /** How much of each entry's share goes to each other. */
    static final float[][] SPILL = new float[SIZE][SIZE];

    static {
      int[] colors = new int[NEAREST.length];
      Arrays.setAll(
          colors, i -> (i << 9 & 0xf80000) | (i << 6 & 0xf800) | (i << 3 & 0xf8) | 0x040404);
      float[][] tints = Tints.of(ColorSpaces.lab(colors));
      for (int i = 0; i < colors.length; i++) {
        NEAREST[i] = (byte) nearest(tints, i);
      }
      for (int from = 0; from < SIZE; from++) {
        int source = from;
        double[] likeness = new double[SIZE];
        Arrays.setAll(
            likeness,
            to ->
                StrictMath.exp(
                    -Tints.squaredDistance(TINTS, source, TINTS, to) / (2 * SPREAD * SPREAD)));
        double sum = Arrays.stream(likeness).sum();
        for (int to = 0; to < SIZE; to++) {
          SPILL[from][to] = (float) (likeness[to] / sum);
        }
      }
    }
  }

  private static int nearest(float[][] tints, int color) {
    int nearest = 0;
    float least = Float.MAX_VALUE;
    for (int entry = 0; entry < SIZE; entry++) {
      float distance = Tints.squaredDistance(tints, color, TINTS, entry);
      if (distance < least) {
        least = distance;
        nearest = entry;
      }
    }
    return nearest;
  }

  /** Returns each entry's share of the pixels at some positions. */
  static float[] shares(int[] pixels, int... positions) {
    float[] shares = new float[SIZE];
    for (int position : positions) {
      int rgb = pixels[position];
      shares[
          Byte.toUnsignedInt(
              Tables.NEAREST[(rgb >> 9 & 0x7c00) | (rgb >> 6 & 0x3e0) | (rgb >> 3 & 0x1f)])]++;
    }
    for (int entry = 0; entry < SIZE; entry++) {
      shares[entry] /= positions.length;
    }
    return shares;
  }

  /** Spreads shares over similar entries, so that near colours partly match. */
  static float[] spread(float[] shares) {
    float[] spread = new float[SIZE];
    for (int from = 0; from < SIZE; from++) {
      float[] spill = Tables.SPILL[from];
      for (int to = 0; to < SIZE; to++) {
        spread[to] += shares[from] * spill[to];
      }
    }
    return spread;
  }

  static float[] byFamily(float[] shares) {
    float[] sums = new float[FAMILIES.size()];
    for (int entry = 0; entry < SIZE; entry++) {
      sums[FAMILY_OF[entry]] += shares[entry];
    }
    return sums;
  }
}
