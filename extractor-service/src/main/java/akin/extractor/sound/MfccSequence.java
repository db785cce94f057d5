package akin.extractor.sound;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.Arrays;
import java.util.List;

/** How a sound changes from start to end, as a word does: 24 points of 8 MFCCs, under DTW. */
public final class MfccSequence implements Descriptor.OfSounds {
  /*
   * Words are matched as by Sakoe and Chiba (1978), but time runs with loudness: each point is the
   * mean of an equal share of the frames' weight. That drops pauses without a threshold, and gives
   * all sounds one length, so that their sums are comparable and one index serves them all.
   */
  static final int CHANNELS = 8;
  static final Cepstrum CEPSTRUM = new Cepstrum(MelBands.NARROW, CHANNELS);
  private static final int POINTS = 24;

  /** The mean holds the voice and the microphone, but in one word also the vowel. */
  private static final double MEAN_REMOVED = 0.5;

  /** Points are brought near one length. This share of the usual one keeps faint points short. */
  private static final double DAMPING = 0.3;

  private static final FeatureSchema FEATURE =
      FeatureSchema.newBuilder()
          .setName("mfcc")
          .setExtractor("mfcc-sequence")
          .setExtractorVersion(1)
          .setDimension(CHANNELS)
          .setDistance("dtw:15")
          .setScale(4.7)
          .build();

  @Override
  public FeatureSchema feature() {
    return FEATURE;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    Analysis sound = Analysis.of(media);
    return sound.isEmpty() ? List.of() : List.of(Clues.part(series(sound.course.means(POINTS))));
  }

  private static float[] series(double[][] points) {
    for (int channel = 0; channel < CHANNELS; channel++) {
      double sum = 0;
      for (double[] point : points) {
        sum += point[channel];
      }
      for (double[] point : points) {
        point[channel] -= MEAN_REMOVED * sum / POINTS;
      }
    }
    double usual = Arrays.stream(points).mapToDouble(Analysis::length).sum() / POINTS;
    float[] series = new float[POINTS * CHANNELS];
    for (int i = 0; i < POINTS && usual > 0; i++) {
      double length = Analysis.length(points[i]) + DAMPING * usual;
      for (int channel = 0; channel < CHANNELS; channel++) {
        series[i * CHANNELS + channel] = (float) (points[i][channel] / length);
      }
    }
    return series;
  }
}
