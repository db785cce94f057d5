package akin.extractor.duplicate;

import akin.common.miniature.Miniature;
import akin.common.miniature.Plane;
import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.internal.v1.Clue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.IntStream;

/** The coarse pattern of light and dark in a picture or a clip, with a part for each turn. */
/*
 * The lowest frequencies of the cosine transform, as in Zauner's pHash (2010). We keep their values
 * and not one bit of each, since a bit flips at random where a value is near the median, as most
 * are in pages and drawings. An example is one part, so it finds turned and mirrored copies.
 */
public final class Fingerprint implements Descriptor.OfFrames {
  private static final int SIDE = 16;

  /** The greatest sum of a horizontal and a vertical frequency. */
  private static final int ORDER = 8;

  private static final int WAVES = (ORDER + 1) * (ORDER + 2) / 2 - 1;
  private static final int DIMENSION = WAVES + 3;

  /** A pattern that is fainter than this many levels is not raised to full length. */
  private static final float FAINT = 0.3f;

  /**
   * The mean colour counts little, so that it orders flat pictures but lets a grey copy be near.
   */
  private static final float COLOR_WEIGHT = 1f / 1024;

  private static final float[][] BASIS = basis();

  @Override
  public FeatureSchema feature() {
    return FeatureSchema.newBuilder()
        .setName("fingerprint")
        .setExtractor(Miniature.FINGERPRINT_EXTRACTOR)
        .setExtractorVersion(Miniature.VERSION)
        .setDimension(DIMENSION)
        .setDistance("l2")
        .setScale(1.25)
        .build();
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    return describe(Stretches.of(media));
  }

  /**
   * Returns the parts for the miniatures of a picture or clip. The first is that of it unturned.
   */
  public static List<FeatureValue> describe(List<Miniature> stretches) {
    if (stretches.isEmpty()) {
      return List.of();
    }
    Plane luma = Miniature.meanLuma(stretches).resized(SIDE, SIDE);
    float blue = meanTint(stretches, Miniature.BLUE);
    float red = meanTint(stretches, Miniature.RED);
    return IntStream.range(0, Plane.TURNS)
        .mapToObj(turn -> Clues.part(describe(luma.turned(turn), blue, red)))
        .toList();
  }

  private static float meanTint(List<Miniature> stretches, int tint) {
    return Plane.average(Lists.transform(stretches, each -> each.tints().get(tint))).mean();
  }

  private static float[] describe(Plane luma, float blue, float red) {
    float[] values = new float[DIMENSION];
    for (int wave = 0; wave < WAVES; wave++) {
      values[wave] = Plane.dot(BASIS[wave], luma.values());
    }
    float length = (float) Math.sqrt(Plane.dot(values, values) + FAINT * FAINT);
    for (int wave = 0; wave < WAVES; wave++) {
      values[wave] /= length;
    }
    values[WAVES] = COLOR_WEIGHT * luma.mean();
    values[WAVES + 1] = COLOR_WEIGHT * blue;
    values[WAVES + 2] = COLOR_WEIGHT * red;
    return values;
  }

  @Override
  public Clue example(Media media) {
    return Clues.of(describe(media).stream().limit(1).toList());
  }

  /** Finer waves are weaker in pictures, so each is raised by the root of its frequency. */
  private static float[][] basis() {
    float[][] basis = new float[WAVES][];
    for (int order = 1, wave = 0; order <= ORDER; order++) {
      for (int across = 0; across <= order; across++) {
        basis[wave++] = wave(across, order - across);
      }
    }
    return basis;
  }

  private static float[] wave(int across, int down) {
    double weight = Math.sqrt(Math.hypot(across, down)) / (SIDE * SIDE);
    return Plane.of(SIDE, SIDE, (x, y) -> (float) (weight * cosine(across, x) * cosine(down, y)))
        .values();
  }

  private static double cosine(int frequency, int place) {
    return frequency == 0 ? 1 : Math.sqrt(2) * Math.cos(Math.PI * frequency * (place + 0.5) / SIDE);
  }
}
