package akin.extractor.media;

import java.io.IOException;
import java.util.Optional;

/** Decodes JPEG: a large photo from the means of its blocks, and anything else in full. */
record JpegDecoder(Content content, JpegHeader header) implements Decoder {
  /** The means of a 12-megapixel photo are 500 pixels across, which is near enough to 512. */
  private static final int SKIMMED_SIDE = 7 * Picture.LONGEST;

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
    Optional<Still> skimmed =
        header.isUsual() && Math.max(header.width(), header.height()) >= SKIMMED_SIDE
            ? JpegMeans.read(content, header)
            : Optional.empty();
    // ImageIO applies the profile itself.
    Still still =
        skimmed.isPresent() ? header.profile().apply(skimmed.get()) : Pages.first(content, "jpeg");
    return still.upright(exif().orientation());
  }
}
