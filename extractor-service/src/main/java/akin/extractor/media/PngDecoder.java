package akin.extractor.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Bytes;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.InflaterInputStream;

/** Decodes PNG. ImageIO gives the pixels, but ignores profiles, EXIF and animation. */
final class PngDecoder implements Decoder {
  private static final int SIGNATURE_BYTES = 8;

  private final Content content;
  private Exif exif = Exif.NONE;
  private Profile profile = Profile.SRGB;
  private boolean animated;

  PngDecoder(Content content) throws IOException {
    this.content = content;
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(content.open()))) {
      in.skipNBytes(SIGNATURE_BYTES);
      for (String type = ""; !type.equals("IDAT"); ) {
        int length = in.readInt();
        type = new String(in.readNBytes(4), ISO_8859_1);
        switch (length > Profile.MAX_BYTES ? "" : type) {
          case "eXIf" -> exif = Exif.ofBlock(in.readNBytes(length));
          case "iCCP" -> profile = profileOf(in.readNBytes(length));
          default -> in.skipNBytes(type.equals("IDAT") ? 0 : length);
        }
        animated |= type.equals("acTL");
        in.skipNBytes(Integer.BYTES);
      }
    }
  }

  /** The chunk has a name that ends in a zero, another zero, and the deflated profile. */
  private static Profile profileOf(byte[] chunk) {
    int start = Bytes.indexOf(chunk, (byte) 0) + 2;
    try (InputStream icc =
        new InflaterInputStream(new ByteArrayInputStream(chunk, start, chunk.length))) {
      return Profile.of(icc.readNBytes(Profile.MAX_BYTES));
    } catch (IOException e) {
      return Profile.SRGB;
    }
  }

  @Override
  public String format() {
    return "png";
  }

  @Override
  public Exif exif() {
    return exif;
  }

  @Override
  public Still still() throws IOException {
    return profile.apply(Pages.first(content, "png")).upright(exif.orientation());
  }

  @Override
  public void frames(Frames frames) throws IOException {
    if (animated) {
      new FfmpegDecoder(content).frames(frames);
    }
  }
}
