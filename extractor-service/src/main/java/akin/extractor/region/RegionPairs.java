package akin.extractor.region;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.internal.v1.Clue;
import akin.v1.Cue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Ordered pairs of regions, with how the first lies to the second. It answers clauses such as "red
 * above blue". VisualSEEk tests relations last, on candidates; stored as parts, they are ranked
 * exactly.
 */
public final class RegionPairs implements Descriptor.OfPictures {
  private static final FeatureSchema FEATURE =
      FeatureSchema.newBuilder()
          .setName("relations")
          .setExtractor("region-pairs")
          .setExtractorVersion(1)
          .setDimension(Relation.DIMENSION + 2 * Look.DIMENSION)
          .setDistance("l2")
          .setScale(1.25)
          .build();

  /** A pair in which no relation holds this far answers no clause, and is not stored. */
  private static final double LEAST_DEGREE = 0.3;

  @Override
  public FeatureSchema feature() {
    return FEATURE;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    List<Region> regions = Segmentation.regions(media);
    List<FeatureValue> parts = new ArrayList<>();
    for (Region one : regions) {
      for (Region other : regions) {
        if (Arrays.stream(Relation.values())
            .anyMatch(each -> each.degree(one, other) >= LEAST_DEGREE)) {
          parts.add(pair(one, other));
        }
      }
    }
    // Without a part, the picture would drop out of every answer, even where other clauses fit it.
    if (parts.isEmpty() && !regions.isEmpty()) {
      parts.add(pair(regions.getFirst(), regions.getLast()));
    }
    return parts;
  }

  private static FeatureValue pair(Region one, Region other) {
    return Clues.in(
        one.boxWith(other),
        Relation.between(one, other).and(Look.of(one)).and(Look.of(other)).part());
  }

  @Override
  public Clue interpret(Cue cue) {
    return cue.hasArrangement()
        ? Traits.clue(new Arrangement(cue.getArrangement()).pairs)
        : Clues.NONE;
  }
}
