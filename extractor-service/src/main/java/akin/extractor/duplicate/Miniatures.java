package akin.extractor.duplicate;

import akin.common.miniature.Miniature;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.List;

/**
 * Stores the miniatures by which the router checks what {@link Fingerprint} proposes. They are
 * there to be read: the Hamming distance between their bytes says little.
 */
public final class Miniatures implements Descriptor.OfFrames {
  private static final int BITS = Miniature.PART_BYTES * Byte.SIZE;

  @Override
  public FeatureSchema feature() {
    return FeatureSchema.newBuilder()
        .setName("miniature")
        .setExtractor(Miniature.EXTRACTOR)
        .setExtractorVersion(Miniature.VERSION)
        .setDimension(BITS)
        .setDistance("hamming")
        .setScale(BITS / 2.0)
        .build();
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    return Stretches.of(media).stream()
        .flatMap(miniature -> miniature.toParts().stream())
        .map(part -> FeatureValue.newBuilder().setBits(part).build())
        .toList();
  }
}
