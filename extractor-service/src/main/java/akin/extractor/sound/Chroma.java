package akin.extractor.sound;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which notes are played, in whatever octave: the strengths of the 12 pitch classes from C, as a
 * vector of length 1, or of zeros for silence. This is Fujishima's profile (1999), but only the
 * peaks of each spectrum count, as in Gómez (2006), so that drums do not flatten it.
 */
public final class Chroma implements Descriptor.OfSounds {
  /** A quarter of a second tells semitones apart from C3 up. */
  static final int FRAME = 4096;

  private static final int CLASSES = 12;
  private static final int OCTAVES = 5;
  private static final double C3_HERTZ = 130.81278;

  /** The first bin of each semitone, and the end of the last. */
  private static final int[] EDGES =
      IntStream.rangeClosed(0, CLASSES * OCTAVES)
          .mapToDouble(note -> C3_HERTZ * StrictMath.pow(2, (note - 0.5) / CLASSES))
          .mapToInt(hertz -> (int) Math.ceil(hertz * FRAME / Media.SAMPLE_RATE))
          .toArray();

  private static final FeatureSchema FEATURE =
      FeatureSchema.newBuilder()
          .setName("chroma")
          .setExtractor("pitch-classes")
          .setExtractorVersion(1)
          .setDimension(CLASSES)
          .setDistance("l2")
          .setScale(0.5)
          .build();

  @Override
  public FeatureSchema feature() {
    return FEATURE;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    Analysis sound = Analysis.of(media);
    return sound.isEmpty()
        ? List.of()
        : List.of(Clues.part(sound.isSilent() ? new float[CLASSES] : sound.chroma.vector()));
  }

  /** The summed magnitudes of the peaks in each class. */
  static final class Profile {
    private final double[] sums = new double[CLASSES];

    void add(float[] powers) {
      for (int note = 0; note < CLASSES * OCTAVES; note++) {
        for (int bin = EDGES[note]; bin < EDGES[note + 1]; bin++) {
          if (powers[bin] > powers[bin - 1] && powers[bin] >= powers[bin + 1]) {
            sums[note % CLASSES] += Math.sqrt(powers[bin]);
          }
        }
      }
    }

    private float[] vector() {
      double length = Analysis.length(sums);
      float[] vector = new float[CLASSES];
      for (int i = 0; i < CLASSES && length > 0; i++) {
        vector[i] = (float) (sums[i] / length);
      }
      return vector;
    }
  }
}
