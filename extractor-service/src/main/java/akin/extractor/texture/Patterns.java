package akin.extractor.texture;

import akin.extractor.media.Picture;
import com.google.common.primitives.Floats;
import java.util.Arrays;
import java.util.function.Function;

/**
 * The local binary patterns of a picture's grey: for each pixel, a bit for each of 8 neighbours.
 */
final class Patterns {
  /** The 58 patterns whose set bits form one arc each have a bin, and the others share one. */
  static final int SHAPES = 59;

  /** The same, but arcs of one length share a bin, however they are turned. */
  static final int ARCS = 10;

  private static final int[] RIGHT = {1, 1, 0, -1, -1, -1, 0, 1};
  private static final int[] DOWN = {0, 1, 1, 1, 0, -1, -1, -1};

  /** Above rounding errors, and below the least difference of greys that counts. */
  private static final float TIE = 0.5f / 255;

  private static final int[] SHAPE_BINS = new int[256];
  private static final int[] ARC_BINS = new int[256];

  static {
    int shapes = 0;
    for (int pattern = 0; pattern < 256; pattern++) {
      int turned = (pattern >> 1 | pattern << 7) & 0xff;
      boolean oneArc = Integer.bitCount(pattern ^ turned) <= 2;
      SHAPE_BINS[pattern] = oneArc ? shapes++ : SHAPES - 1;
      ARC_BINS[pattern] = oneArc ? Integer.bitCount(pattern) : ARCS - 1;
    }
  }

  private Patterns() {}

  static int shape(int pattern) {
    return SHAPE_BINS[pattern];
  }

  static int arc(int pattern) {
    return ARC_BINS[pattern];
  }

  /** Describes a picture at several sizes, each half the last, and joins the results. */
  static float[] atScales(Picture picture, int scales, Function<Plane, float[]> describer) {
    float[][] results = new float[scales][];
    Picture level = picture;
    for (int scale = 0; scale < scales; scale++) {
      if (scale > 0) {
        level = level.fitted(Math.ceilDiv(Math.max(level.width(), level.height()), 2));
      }
      results[scale] = describer.apply(Plane.grey(level));
    }
    return Floats.concat(results);
  }

  /** Returns how much lighter than each pixel each of its neighbours is. */
  static Plane[] differences(Plane grey) {
    Plane[] differences = new Plane[RIGHT.length];
    Arrays.setAll(differences, bit -> grey.shifted(RIGHT[bit], DOWN[bit]).minus(grey));
    return differences;
  }

  /** Returns which of each pixel's differences are positive. */
  static int[] signs(Plane[] differences) {
    int[] patterns = new int[differences[0].values.length];
    for (int bit = 0; bit < differences.length; bit++) {
      differences[bit].mark(TIE, bit, patterns);
    }
    return patterns;
  }
}
