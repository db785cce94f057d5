package akin.extractor.media;

import static akin.extractor.media.WebpFile.number;

import java.io.IOException;
import java.io.InputStream;

/** Decodes WebP with FFmpeg, which is much faster than ImageIO's plug-in. */
final class WebpDecoder implements Decoder {
  static final String INPUT = "-nofind_stream_info -noautorotate -f webp_pipe";

  private static final int SIZE_MASK = 0x3fff;

  private final Content content;
  private Exif exif = Exif.NONE;
  private Profile profile = Profile.SRGB;
  private int width;
  private int height;
  private boolean alpha;
  private boolean animated;

  WebpDecoder(Content content) throws IOException {
    this.content = content;
    WebpFile.walk(content, this::note);
    MediaLimits.checkPicture(width, height);
  }

  private void note(String type, InputStream chunk) throws IOException {
    switch (type) {
      case "VP8X" -> {
        chunk.skipNBytes(4);
        width = (int) number(chunk, 3) + 1;
        height = (int) number(chunk, 3) + 1;
      }
      case "VP8 " -> {
        chunk.skipNBytes(6);
        width = (int) number(chunk, 2) & SIZE_MASK;
        height = (int) number(chunk, 2) & SIZE_MASK;
      }
      case "VP8L" -> {
        chunk.skipNBytes(1);
        int bits = (int) number(chunk, 4);
        width = (bits & SIZE_MASK) + 1;
        height = (bits >> 14 & SIZE_MASK) + 1;
        alpha = true;
      }
      case "ALPH" -> alpha = true;
      case "ANMF" -> animated = true;
      case "EXIF" -> exif = Exif.ofBlock(chunk.readNBytes(Profile.MAX_BYTES));
      case "ICCP" -> profile = Profile.of(chunk.readNBytes(Profile.MAX_BYTES));
      default -> {}
    }
  }

  @Override
  public String format() {
    return "webp";
  }

  @Override
  public Exif exif() {
    return exif;
  }

  @Override
  public Still still() throws IOException {
    return corrected(
        animated
            ? new WebpAnimation(content, width, height).first()
            : Pam.still(content, INPUT, "[0:v]", width, height, alpha).picture());
  }

  @Override
  public void frames(Frames frames) throws IOException {
    if (animated) {
      new WebpAnimation(content, width, height)
          .play((seconds, picture) -> frames.add(seconds, corrected(picture).picture()));
    }
  }

  private Still corrected(Picture picture) {
    return new Still(profile.apply(picture), width, height).upright(exif.orientation());
  }
}
