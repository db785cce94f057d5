package akin.extractor.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.Range;
import com.google.common.primitives.Bytes;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.InflaterInputStream;

/**
 * Decodes PNG. Its profile and EXIF are read here, because the decoders of its pixels ignore them.
 */
final class PngDecoder implements Decoder {
  private static final int SIGNATURE_BYTES = 8;

  /**
   * Above a megapixel, FFmpeg's speed repays its start. It holds all pixels, so not for the
   * largest.
   */
  private static final Range<Long> FOR_FFMPEG = Range.closed(1L << 20, MediaLimits.FRAME_PIXELS);

  private static final int GREY = 0;
  private static final int HAS_ALPHA = 4;

  private final Content content;
  private ByteBuffer header = ByteBuffer.allocate(0);
  private byte[] key = {};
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
          case "IHDR" -> header = ByteBuffer.wrap(in.readNBytes(length));
          case "tRNS" -> key = in.readNBytes(length);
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
    return profile.apply(stored()).upright(exif.orientation());
  }

  private Still stored() throws IOException {
    int width = header.getInt(0);
    int height = header.getInt(4);
    int depth = header.get(8);
    int colours = header.get(9);
    if (colours == GREY && depth < Byte.SIZE && key.length == Short.BYTES) {
      // Both decoders widen the levels to 8 bits, and then miss the one that is transparent.
      try (Pages pages = new Pages(content, "png")) {
        return pages.readGrey(key[1] * 0xff / ((1 << depth) - 1));
      }
    }
    boolean alpha = key.length > 0 || (colours & HAS_ALPHA) != 0;
    return FOR_FFMPEG.contains((long) width * height)
        ? Pam.still(
            content,
            "-nofind_stream_info -noautorotate -f png_pipe",
            "[0:v]setsar=1,",
            width,
            height,
            alpha)
        : Pages.first(content, "png");
  }

  @Override
  public void frames(Frames frames) throws IOException {
    if (animated) {
      new FfmpegDecoder(content).frames(frames);
    }
  }
}
