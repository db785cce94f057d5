package akin.extractor.descriptor;

import akin.extractor.media.Media;
import akin.extractor.media.Picture;
import akin.v1.FeatureValue;
import java.util.List;

/** A descriptor that makes one vector of a whole picture. */
public interface PictureDescriptor extends Descriptor.OfPictures {
  float[] describe(Picture picture);

  @Override
  default List<FeatureValue> describe(Media media) {
    return media.kind() == Media.Kind.PICTURE
        ? List.of(Clues.part(describe(media.picture())))
        : List.of();
  }
}
