package akin.extractor.sound;

import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.List;

/** Chooses the windows of a sound to fingerprint: those that are centred on its onsets. */
final class Windows {
  /*
   * Haitsma and Kalker store a fingerprint every 12 ms, since an excerpt may begin anywhere. But an
   * excerpt has the onsets of its source, so a few windows a second line up as well. An onset is
   * always kept if it is the strongest within the spacing, which widens once there are too many. An
   * excerpt asks with its strongest, which is thus the likeliest to have been kept.
   */

  /** They take 600 kB of an item. */
  static final int MOST = 4096;

  private static final int MIDDLE = Fingerprints.FRAMES / 2;

  /** A bell curve over the frames around an onset. */
  private static final int[] SMOOTHING = {1, 3, 7, 11, 12, 11, 7, 3, 1};

  /** A window, by its first frame and the strength of the onset in its middle. */
  record Window(long frame, double strength, ByteString bits) {
    double seconds() {
      return (double) frame / MelBands.FRAMES_A_SECOND;
    }
  }

  private final Fingerprints recent = new Fingerprints();
  private final double[] rises = new double[SMOOTHING.length];
  private List<Window> kept = new ArrayList<>();
  private long frames;
  private long spacing = 8;

  /** The strengths at the middle of the recent frames, and one frame earlier. */
  private double strength;

  private double earlier;

  void add(float[] bands) {
    recent.add(bands);
    double later = strengthAfterMiddle();
    long start = ++frames - Fingerprints.FRAMES;
    if (start >= 0 && strength > earlier && strength >= later && makeRoom(start, strength)) {
      kept.add(new Window(start, strength, recent.bits()));
      while (kept.size() > MOST) {
        thin();
      }
    }
    earlier = strength;
    strength = later;
  }

  /**
   * Returns the smoothed spectral flux: how much the bands rise from one slice to the next. From
   * frame to frame, held notes beat, and their peaks would depend on where an excerpt was cut.
   */
  private double strengthAfterMiddle() {
    int newest = MIDDLE + 1 + rises.length / 2;
    float[] now = recent.slice(newest);
    float[] before = recent.slice(newest - Fingerprints.FRAMES_IN_SLICE);
    double rise = 0;
    for (int band = 0; band < now.length; band++) {
      rise += Math.max(0, now[band] - before[band]);
    }
    System.arraycopy(rises, 1, rises, 0, rises.length - 1);
    rises[rises.length - 1] = rise;
    double sum = 0;
    for (int i = 0; i < rises.length; i++) {
      sum += SMOOTHING[i] * rises[i];
    }
    return sum;
  }

  /** Drops the last window if a new one is near and stronger. False if it is near and is not. */
  private boolean makeRoom(long frame, double rival) {
    if (kept.isEmpty() || frame - kept.getLast().frame() > spacing) {
      return true;
    }
    if (rival <= kept.getLast().strength()) {
      return false;
    }
    kept.removeLast();
    return true;
  }

  private void thin() {
    spacing += spacing / 8;
    List<Window> all = kept;
    kept = new ArrayList<>();
    for (Window window : all) {
      if (makeRoom(window.frame(), window.strength())) {
        kept.add(window);
      }
    }
  }

  /** Returns them in the order of time. */
  List<Window> all() {
    return kept;
  }
}
