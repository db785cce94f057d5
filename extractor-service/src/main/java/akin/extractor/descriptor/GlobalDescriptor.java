package akin.extractor.descriptor;

import akin.extractor.media.Picture;
import akin.v1.FeatureSchema;

/** A descriptor of the colours or the texture of a whole picture. */
public abstract class GlobalDescriptor implements PictureDescriptor {
  private static final int SMALL = 256;

  private final FeatureSchema feature;

  protected GlobalDescriptor(FeatureSchema.Builder feature) {
    this.feature = feature.build();
  }

  @Override
  public final FeatureSchema feature() {
    return feature;
  }

  /** Starts the schema of a feature. */
  public static FeatureSchema.Builder schema(
      String extractor, int version, String name, int dimension, String distance) {
    return FeatureSchema.newBuilder()
        .setExtractor(extractor)
        .setExtractorVersion(version)
        .setName(name)
        .setDimension(dimension)
        .setDistance(distance);
  }

  /** Returns the reduced copy that these descriptors share. Enlarging would make up edges. */
  public static Picture small(Picture picture) {
    return Math.max(picture.width(), picture.height()) > SMALL ? picture.fitted(SMALL) : picture;
  }
}
