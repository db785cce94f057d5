package akin.extractor.sound;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.extractor.sound.Windows.Window;
import akin.internal.v1.Clue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.Comparator;
import java.util.List;

/**
 * Finds the recording that an excerpt was cut from, and the time: fingerprints of three seconds
 * each, located by their starts. A sound that is shorter, or silent, has none.
 */
public final class Excerpts implements Descriptor.OfSounds {
  private static final FeatureSchema FEATURE =
      FeatureSchema.newBuilder()
          .setName("excerpts")
          .setExtractor("onset-fingerprints")
          .setExtractorVersion(1)
          .setDimension(Fingerprints.BITS)
          .setDistance("hamming")
          .setScale(460)
          .build();

  @Override
  public FeatureSchema feature() {
    return FEATURE;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    return Analysis.of(media).windows.all().stream().map(Excerpts::part).toList();
  }

  /** Asks with one window. The router takes its time from the hit's, which leaves the start. */
  @Override
  public Clue example(Media media) {
    return Analysis.of(media).windows.all().stream()
        .max(Comparator.comparingDouble(Window::strength))
        .map(window -> Clues.of(List.of(part(window))))
        .orElse(Clues.NONE);
  }

  private static FeatureValue part(Window window) {
    return Clues.at(window.seconds(), FeatureValue.newBuilder().setBits(window.bits()).build());
  }
}
