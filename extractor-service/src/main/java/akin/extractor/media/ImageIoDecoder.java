package akin.extractor.media;

import java.io.IOException;

/** Decodes GIF and BMP, whose pixels need no correction. */
record ImageIoDecoder(Content content, String format) implements Decoder {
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
    }
  }
}
