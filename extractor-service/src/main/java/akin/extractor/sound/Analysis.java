package akin.extractor.sound;

import akin.extractor.media.Media;
import java.util.Arrays;

/** What one pass over a sound gathers for all its descriptors, in a megabyte or two. */
final class Analysis {
  /** The power of a frame at -90 dB, a little above the dither of 16 bits. */
  private static final double SILENCE = 5e-5;

  /** A frame counts by this power of its energy, so pauses and noise between words count little. */
  private static final double EMPHASIS = 0.4;

  final Timbre.Moments timbre = new Timbre.Moments();
  final Chroma.Profile chroma = new Chroma.Profile();
  final Course course = new Course(MfccSequence.CHANNELS);
  final Windows windows = new Windows();
  private boolean empty = true;
  private boolean silent = true;

  private Analysis(Media media) {
    if (media.kind() != Media.Kind.SOUND && media.kind() != Media.Kind.VIDEO) {
      return;
    }
    Spectra frames =
        new Spectra(MelBands.FRAME, Media.SAMPLE_RATE / MelBands.FRAMES_A_SECOND, this::add);
    Spectra notes = new Spectra(Chroma.FRAME, Chroma.FRAME / 2, chroma::add);
    media.listen(
        block -> {
          empty &= block.length == 0;
          frames.add(block);
          notes.add(block);
        });
    frames.finish();
    notes.finish();
  }

  static Analysis of(Media media) {
    return media.derive(Analysis.class, Analysis::new);
  }

  private void add(float[] powers) {
    float[] bands = MelBands.of(powers);
    double narrow = sum(bands, 0, MelBands.NARROW);
    double all = narrow + sum(bands, MelBands.NARROW, MelBands.ALL);
    if (all > SILENCE) {
      silent = false;
      timbre.add(bands, Math.pow(all, EMPHASIS));
    }
    if (narrow > SILENCE) {
      course.add(MfccSequence.CEPSTRUM.of(bands), Math.pow(narrow, EMPHASIS));
    } else {
      Arrays.fill(bands, 0);
    }
    windows.add(bands);
  }

  static double sum(float[] bands, int from, int to) {
    double sum = 0;
    for (int band = from; band < to; band++) {
      sum += bands[band];
    }
    return sum;
  }

  static double length(double[] vector) {
    return Math.sqrt(Arrays.stream(vector).map(value -> value * value).sum());
  }

  /** Tells whether the file has no sound at all, as a picture has not. */
  boolean isEmpty() {
    return empty;
  }

  boolean isSilent() {
    return silent;
  }
}
