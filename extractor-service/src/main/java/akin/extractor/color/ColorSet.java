package akin.extractor.color;

import akin.extractor.descriptor.Descriptor;
import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.Media;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import com.google.protobuf.ByteString;
import java.util.List;

/**
 * Smith and Chang's colour set, from VisualSEEk: a bit for each of the {@link HsvBins}, set if it
 * covers enough of the picture.
 */
public final class ColorSet implements Descriptor.OfPictures {
  /** Less than an even share, so that no set is empty. */
  private static final float MIN_SHARE = 0.005f;

  @Override
  public FeatureSchema feature() {
    return GlobalDescriptor.schema("color-set", 1, "colorset", HsvBins.COUNT, "hamming")
        .setScale(28)
        .build();
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    if (media.kind() != Media.Kind.PICTURE) {
      return List.of();
    }
    float[] shares = HsvBins.of(media.picture()).tally().shares();
    byte[] bits = new byte[Math.ceilDiv(shares.length, Byte.SIZE)];
    for (int bin = 0; bin < shares.length; bin++) {
      if (shares[bin] >= MIN_SHARE) {
        bits[bin / Byte.SIZE] |= (byte) (0x80 >> (bin % Byte.SIZE));
      }
    }
    return List.of(FeatureValue.newBuilder().setBits(ByteString.copyFrom(bits)).build());
  }
}
