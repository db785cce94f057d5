package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.Picture;

/**
 * The mean and the deviation of each energy of the {@link GaborBank}, as in Netra. Square roots
 * stand in for its division by each one's spread, which would depend on the collection.
 */
public final class GaborEnergies extends GlobalDescriptor {
  private static final int DIMENSION = 2 * GaborBank.SCALES * GaborBank.ORIENTATIONS;

  public GaborEnergies() {
    super(schema("gabor", 1, "gabor", DIMENSION, "l2").setScale(0.24));
  }

  @Override
  public float[] describe(Picture picture) {
    GaborBank bank = GaborBank.of(small(picture));
    float[] vector = new float[DIMENSION];
    int next = 0;
    for (int scale = 0; scale < GaborBank.SCALES; scale++) {
      for (int orientation = 0; orientation < GaborBank.ORIENTATIONS; orientation++) {
        Plane energy = bank.level(scale, orientation);
        double mean = energy.mean();
        double variance = Math.max(0, energy.times(energy).mean() - mean * mean);
        vector[next++] = (float) Math.sqrt(mean);
        vector[next++] = (float) Math.sqrt(Math.sqrt(variance));
      }
    }
    return vector;
  }
}
