package akin.extractor.media;

import java.util.Arrays;

/**
 * When the frames of a clip show, and so which of them to take: the clip is cut into equal slots,
 * and each gives its first frame.
 */
final class Timeline {
  /** No frame has a longer side. */
  static final int SIDE = 256;

  static final int MOST = 512;
  private static final int LEAST = 8;
  private static final int EACH_SECOND = 2;

  /** Keeps a frame that starts a slot from being rounded into the one before. */
  private static final double SLACK = 1e-3;

  private final double[] times;
  private final double seconds;

  /** Frames that crowd into a few slots are spread by their number instead. */
  private final boolean crowded;

  /** Takes the frames' times, which rise from 0, and the length of the clip. */
  Timeline(double[] times, double seconds) {
    MediaLimits.checkLength(seconds);
    this.times = times;
    this.seconds = Math.max(seconds, SLACK);
    this.crowded = slotsWith(times) < LEAST;
  }

  double seconds() {
    return seconds;
  }

  /** Tells whether it has more half seconds than slots. */
  boolean isLong() {
    return seconds * EACH_SECOND > MOST;
  }

  int slots() {
    return Math.clamp(Math.round(seconds * EACH_SECOND), LEAST, MOST);
  }

  /** Returns how many slots have one of these times. */
  long slotsWith(double[] some) {
    return Arrays.stream(some).mapToInt(this::slotAt).distinct().count();
  }

  private int slotAt(double time) {
    return Math.min(slots() - 1, (int) (time * slots() / seconds + SLACK));
  }

  boolean takes(int frame) {
    return frame == 0
        || (crowded
            ? frame * LEAST / times.length > (frame - 1) * LEAST / times.length
            : slotAt(times[frame]) > slotAt(times[frame - 1]));
  }

  /** Returns the same choice as an expression for FFmpeg's select filter. */
  String selection() {
    String slot =
        crowded
            ? "floor(%s*" + LEAST + "/" + times.length + ")"
            : "floor((%s-start_t)*" + slots() / seconds + "+" + SLACK + ")";
    String now = crowded ? "n" : "t";
    return "eq(n,0)+gt(%s,%s)"
        .formatted(slot.replace("%s", now), slot.replace("%s", "prev_selected_" + now));
  }
}
