package akin.extractor.texture;

import akin.extractor.descriptor.Tally;
import akin.extractor.media.Picture;
import com.google.common.primitives.Floats;
import java.util.Arrays;
import java.util.function.Function;

/**
 * The local binary patterns of a picture's grey: for each pixel, a bit for each of 8 neighbours.
 */
final class Patterns {
  /** How many sizes of a picture are described. */
  static final int SCALES = 3;

  /** The 58 patterns whose set bits form one arc each have a bin, and the others share one. */
  static final int SHAPES = 59;

  /** The same, but arcs of one length share a bin, however they are turned. */
  private static final int ARCS = 10;

  static final int ARC_PAIRS = ARCS * ARCS;

  private static final int[] RIGHT = {1, 1, 0, -1, -1, -1, 0, 1};
  private static final int[] DOWN = {0, 1, 1, 1, 0, -1, -1, -1};

  /** Half a grey level, so that rounding sets no bits. */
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

  /** Returns the joint histogram of two patterns' arcs, as square roots of shares. */
  static float[] arcPairs(int[] first, int[] second) {
    Tally tally = new Tally(ARC_PAIRS);
    for (int i = 0; i < first.length; i++) {
      tally.add(ARC_BINS[first[i]] * ARCS + ARC_BINS[second[i]]);
    }
    return tally.roots();
  }

  /** Describes a picture at each scale, half the size of the last, and joins the results. */
  static float[] atScales(Picture picture, Function<Plane, float[]> describer) {
    float[][] results = new float[SCALES][];
    Picture level = picture;
    for (int scale = 0; scale < SCALES; scale++) {
      if (scale > 0) {
        level = level.fitted(Math.ceilDiv(Math.max(level.width(), level.height()), 2));
      }
      results[scale] = describer.apply(Plane.grey(level));
    }
    return Floats.concat(results);
  }

  /** Returns how much lighter than each pixel each of its neighbours at a distance is. */
  static Plane[] differences(Plane grey, int radius) {
    Plane[] differences = new Plane[RIGHT.length];
    Arrays.setAll(
        differences, bit -> grey.shifted(radius * RIGHT[bit], radius * DOWN[bit]).minus(grey));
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
