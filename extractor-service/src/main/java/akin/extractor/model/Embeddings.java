package akin.extractor.model;

import akin.extractor.descriptor.Clues;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;

/** What the features of all models share. */
final class Embeddings {
  /** What a part takes besides its values. */
  private static final int PART_OVERHEAD = 24;

  private Embeddings() {}

  static FeatureSchema.Builder feature(ModelFiles files, int dimension) {
    return FeatureSchema.newBuilder()
        .setName("model")
        .setDimension(dimension)
        .setDistance("cosine")
        .setModel(files.name())
        .setModelDigest(files.digest());
  }

  /** Returns how many parts fit in so many bytes of an item. */
  static int fitting(int bytes, int dimension) {
    return Math.max(1, bytes / (dimension * Float.BYTES + PART_OVERHEAD));
  }

  /** Returns a vector as a part of length 1. */
  static FeatureValue part(float[] vector) {
    return Clues.part(unit(vector));
  }

  static float[] unit(float[] vector) {
    double squares = 0;
    for (float value : vector) {
      squares += (double) value * value;
    }
    if (squares == 0 || !Double.isFinite(squares)) {
      throw new BadModel("the model gave a vector that is zero or not finite");
    }
    float[] unit = new float[vector.length];
    for (int i = 0; i < unit.length; i++) {
      unit[i] = (float) (vector[i] / Math.sqrt(squares));
    }
    return unit;
  }
}
