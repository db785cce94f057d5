package akin.extractor.region;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.internal.v1.Clue;
import akin.v1.Cue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.List;

/**
 * Each region's colour, size and place, as in Smith and Chang's VisualSEEk. It answers clauses such
 * as "large red at top left". Their colour sets are here the shares of the colour families.
 */
public final class RegionPlaces implements Descriptor.OfPictures {
  private static final FeatureSchema FEATURE =
      FeatureSchema.newBuilder()
          .setName("places")
          .setExtractor("region-places")
          .setExtractorVersion(1)
          .setDimension(Look.DIMENSION + Place.DIMENSION)
          .setDistance("l2")
          .setScale(1)
          .build();

  @Override
  public FeatureSchema feature() {
    return FEATURE;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    return Segmentation.regions(media).stream()
        .map(region -> Clues.in(region.box(), Look.of(region).and(Place.of(region)).part()))
        .toList();
  }

  @Override
  public Clue interpret(Cue cue) {
    return cue.hasArrangement()
        ? Traits.clue(new Arrangement(cue.getArrangement()).singles)
        : Clues.NONE;
  }
}
