package akin.extractor.media;

import java.io.IOException;
import java.util.Optional;

/**
 * Decodes JPEG: a photo at an eighth or a quarter of its size if that is enough, or else in full.
 */
record JpegDecoder(Content content, JpegHeader header) implements Decoder {
  /** An eighth of a 12-megapixel photo is 500 pixels across, which must count as enough. */
  private static final int ENOUGH = Picture.LONGEST * 7 / 8;

  @Override
  public String format() {
    return "jpeg";
  }

  @Override
  public Exif exif() {
    return header.exif();
  }

  @Override
  public Still still() throws IOException {
    // For the rest, such as CMYK, ImageIO applies the profile itself.
    Still still = header.isUsual() ? header.profile().apply(usual()) : Pages.first(content, "jpeg");
    return still.upright(exif().orientation());
  }

  private Still usual() throws IOException {
    int longest = Math.max(header.width(), header.height());
    boolean quarters = longest < 8 * ENOUGH;
    if (!quarters || (longest >= 4 * ENOUGH && !header.isProgressive())) {
      Optional<Still> reduced = JpegMeans.read(content, header, quarters);
      if (reduced.isPresent()) {
        return reduced.get();
      }
    }
    try (Pages pages = new Pages(content, "jpeg")) {
      return pages.readYCbCr();
    }
  }
}
