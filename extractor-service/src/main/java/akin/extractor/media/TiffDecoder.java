package akin.extractor.media;

import java.io.IOException;
import java.util.stream.IntStream;

/** Decodes TIFF. Its pages are frames, a second apart. */
record TiffDecoder(Content content, Exif exif) implements Decoder {
  @Override
  public String format() {
    return "tiff";
  }

  @Override
  public Still still() throws IOException {
    return Pages.first(content, format()).upright(exif.orientation());
  }

  @Override
  public void frames(Frames frames) throws IOException {
    try (Pages pages = new Pages(content, format())) {
      int count = pages.count();
      Timeline timeline = new Timeline(IntStream.range(0, count).asDoubleStream().toArray(), count);
      for (int page = 0; count > 1 && page < count; page++) {
        // Much smaller pages are previews of the first.
        if (timeline.takes(page) && 3 * pages.pixels(page) > pages.pixels(0)) {
          frames.add(page, pages.read(page, Timeline.SIDE).upright(exif.orientation()).picture());
        }
      }
    }
  }
}
