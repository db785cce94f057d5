package akin.extractor;

import akin.v1.FeatureSchema;

/** A way to describe a picture as a vector. */
interface Descriptor {
  /**
   * Returns the feature that it fills unless a schema says otherwise, with its own name and
   * version. The version rises with any change to the vectors.
   */
  FeatureSchema feature();

  /** Takes opaque pixels, each as 0xRRGGBB. */
  float[] describe(int[] pixels);
}
