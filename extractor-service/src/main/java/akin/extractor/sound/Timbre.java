package akin.extractor.sound;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.Arrays;
import java.util.List;

/**
 * How voices and instruments sound, whatever they say or play: the mean and the deviation of 16
 * MFCCs, as in Tzanetakis and Cook (2002). Loud frames count more, and silent ones not at all.
 */
public final class Timbre implements Descriptor.OfSounds {
  private static final int COEFFICIENTS = 16;
  private static final Cepstrum CEPSTRUM = new Cepstrum(MelBands.ALL, COEFFICIENTS);

  /** Stands for silence. No deviation is negative, so it lies far from every sound. */
  private static final float SILENCE = -3;

  private static final FeatureSchema FEATURE =
      FeatureSchema.newBuilder()
          .setName("timbre")
          .setExtractor("mfcc-statistics")
          .setExtractorVersion(1)
          .setDimension(2 * COEFFICIENTS)
          .setDistance("l2")
          .setScale(1.5)
          .build();

  @Override
  public FeatureSchema feature() {
    return FEATURE;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    Analysis sound = Analysis.of(media);
    return sound.isEmpty() ? List.of() : List.of(Clues.part(sound.timbre.vector()));
  }

  /** The weighted sums of the coefficients and of their squares. */
  static final class Moments {
    private final double[] sums = new double[COEFFICIENTS];
    private final double[] squares = new double[COEFFICIENTS];
    private double total;

    void add(float[] bands, double weight) {
      double[] coefficients = CEPSTRUM.of(bands);
      for (int i = 0; i < COEFFICIENTS; i++) {
        sums[i] += weight * coefficients[i];
        squares[i] += weight * coefficients[i] * coefficients[i];
      }
      total += weight;
    }

    private float[] vector() {
      float[] vector = new float[2 * COEFFICIENTS];
      Arrays.fill(vector, SILENCE);
      for (int i = 0; i < COEFFICIENTS && total > 0; i++) {
        double mean = sums[i] / total;
        vector[i] = (float) mean;
        vector[COEFFICIENTS + i] = (float) Math.sqrt(Math.max(0, squares[i] / total - mean * mean));
      }
      return vector;
    }
  }
}
