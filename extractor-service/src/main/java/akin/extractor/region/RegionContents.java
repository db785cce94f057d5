package akin.extractor.region;

import static akin.common.Errors.invalid;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.extractor.shape.FourierShape;
import akin.extractor.shape.Silhouette;
import akin.extractor.texture.GaborBank;
import akin.internal.v1.Clue;
import akin.v1.Cue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import akin.v1.RegionCue;
import com.google.common.primitives.Floats;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Each region's codebook colours, Gabor texture and Fourier shape, as in Ma and Manjunath's Netra.
 * Netra intersects a search for each; here they are one vector, so that one region must fit in all.
 */
public final class RegionContents implements Descriptor.OfPictures {
  private static final int FILTERS = GaborBank.SCALES * GaborBank.ORIENTATIONS;
  private static final int HARMONICS = 20;
  private static final int SHAPE_START = Codebook.SIZE + FILTERS;
  private static final int DIMENSION = SHAPE_START + HARMONICS;

  /** Energy below this is noise, which the logarithm would blow up. */
  private static final double FAINT = 0.002;

  /** Each is against the colours, which are at most the root of 2 apart. */
  private static final float TEXTURE_WEIGHT = 0.3f;

  private static final float SHAPE_WEIGHT = 1.4f;

  private static final FeatureSchema FEATURE =
      FeatureSchema.newBuilder()
          .setName("regions")
          .setExtractor("region-contents")
          .setExtractorVersion(1)
          .setDimension(DIMENSION)
          .setDistance("l2")
          .setScale(1.35)
          .build();

  @Override
  public FeatureSchema feature() {
    return FEATURE;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    return parts(Segmentation.regions(media));
  }

  @Override
  public Clue interpret(Cue cue) {
    return switch (cue.getCueCase()) {
      case REGION -> pointedAt(cue.getRegion());
      case SHAPE -> shaped(Silhouette.ofCue(cue.getShape()));
      default -> Clues.NONE;
    };
  }

  private static Clue pointedAt(RegionCue cue) {
    if (!cue.hasBox()) {
      throw invalid("the region needs a box, or a point as a box without width and height");
    }
    return Clues.of(
        parts(List.of(Segmentation.of(Media.pictureOf(cue.getMedia())).fitting(cue.getBox()))));
  }

  private static Clue shaped(Silhouette silhouette) {
    double[] weights = new double[DIMENSION];
    Arrays.fill(weights, SHAPE_START, DIMENSION, 1);
    return Clues.weighted(
        List.of(Clues.part(Floats.concat(new float[SHAPE_START], shape(silhouette)))), weights);
  }

  private static List<FeatureValue> parts(List<Region> regions) {
    float[][] textures = new float[regions.size()][FILTERS];
    for (int filter = 0; filter < FILTERS && !regions.isEmpty(); filter++) {
      float[] energy =
          GaborBank.of(regions.getFirst().picture)
              .energy(filter / GaborBank.ORIENTATIONS, filter % GaborBank.ORIENTATIONS);
      for (int i = 0; i < regions.size(); i++) {
        textures[i][filter] =
            TEXTURE_WEIGHT * (float) StrictMath.log1p(regions.get(i).mean(energy) / FAINT);
      }
    }
    return IntStream.range(0, regions.size())
        .mapToObj(i -> part(regions.get(i), textures[i]))
        .toList();
  }

  private static FeatureValue part(Region region, float[] texture) {
    float[] colors = Codebook.spread(region.colors);
    for (int i = 0; i < colors.length; i++) {
      colors[i] = (float) Math.sqrt(colors[i]);
    }
    return Clues.in(
        region.box(), Clues.part(Floats.concat(colors, texture, shape(region.silhouette()))));
  }

  private static float[] shape(Silhouette silhouette) {
    float[] harmonics = FourierShape.of(silhouette, HARMONICS);
    for (int i = 0; i < harmonics.length; i++) {
      harmonics[i] *= SHAPE_WEIGHT;
    }
    return harmonics;
  }
}
