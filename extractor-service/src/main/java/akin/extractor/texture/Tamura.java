package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.Picture;

/** QBIC's texture: the three {@link TamuraMeasures} of a whole picture. */
public final class Tamura extends GlobalDescriptor {
  public Tamura() {
    super(schema("tamura", 1, "tamura", 3, "l2").setScale(0.38));
  }

  @Override
  public float[] describe(Picture picture) {
    TamuraMeasures measures = TamuraMeasures.of(picture);
    return measures.within(0, 0, measures.width, measures.height);
  }
}
