package akin.extractor.media;

import java.io.IOException;

/** Decodes GIF and BMP, whose pixels need no correction. */
record ImageIoDecoder(Content content, String format) implements Decoder {
  /** The seconds for which browsers show a frame that has no delay. */
  private static final double USUAL_DELAY = 0.1;

  @Override
  public Still still() throws IOException {
    return Pages.first(content, format);
  }

  @Override
  public void frames(Frames frames) throws IOException {
    try (Pages pages = new Pages(content, format)) {
      // ImageIO gives only the patch that a frame changes, whereas FFmpeg gives what shows.
      if (pages.count() > 1) {
        new FfmpegDecoder(content).frames(frames);
      }
      // FFmpeg takes frames that have no delays for a single one, so their patches must do.
      if (frames.size() == 1) {
        int count = pages.count();
        for (int page = 1; page < count; page += Math.ceilDiv(count, Timeline.MOST - 1)) {
          frames.add(page * USUAL_DELAY, pages.read(page, Timeline.SIDE).picture());
        }
      }
    }
  }
}
