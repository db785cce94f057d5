package akin.extractor.media;

import static akin.common.Errors.invalid;

import java.io.IOException;

/** What is too large to decode. */
final class MediaLimits {
  static final long PIXELS = 250_000_000;
  static final int SIDE = 1 << 20;

  /** Decoders of video hold many frames at once. 8K fits. */
  static final long FRAME_PIXELS = 36_000_000;

  static final int FRAMES = 6_000_000;
  static final int HOURS = 24;

  private MediaLimits() {}

  static void checkPicture(long width, long height) throws IOException {
    if (width < 1 || height < 1) {
      throw new IOException("it has no pixels");
    }
    if (Math.max(width, height) > SIDE) {
      throw invalid("the picture has a side of over %,d pixels, which is the limit", SIDE);
    }
    if (width * height > PIXELS) {
      throw invalid("the picture has %,d pixels; the limit is %,d", width * height, PIXELS);
    }
  }

  static void checkFrame(long width, long height) {
    if (width * height > FRAME_PIXELS) {
      throw invalid("its frames have %,d pixels; the limit is %,d", width * height, FRAME_PIXELS);
    }
  }

  static void checkLength(double seconds) {
    if (seconds > HOURS * 3600) {
      throw invalid("it lasts over %d hours, which is the limit; cut it in parts", HOURS);
    }
  }
}
