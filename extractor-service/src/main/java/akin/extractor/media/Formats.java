package akin.extractor.media;

import static akin.common.Errors.invalid;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/** Tells formats apart by their first bytes, and leaves what it does not know to FFmpeg. */
final class Formats {
  private static final int HEAD_BYTES = 8192;

  private static final Pattern DICOM = magic(".{128}DICM[\\x02\\x08]\\x00");
  private static final Pattern JPEG = magic("\\xff\\xd8\\xff[^\\xf7]");
  private static final Pattern PNG = magic("\\x89PNG\\r\\n");
  private static final Pattern GIF = magic("GIF8[79]a");
  private static final Pattern WEBP = magic("RIFF....WEBP");
  private static final Pattern TIFF = magic("II[*+]\\x00|MM\\x00[*+]");
  private static final Pattern BMP = magic("BM.{13}\\x00{3}");
  private static final Pattern PDF = magic("(\\xef\\xbb\\xbf)?\\s*%PDF-\\d");
  private static final Pattern BYTE_ORDER = magic("\\xff\\xfe|\\xfe\\xff");

  /** Media whose headers are text, and whose samples may look like it. */
  private static final Pattern LIKE_TEXT =
      magic("P[1-6]\\s+(#[^\\n]*\\n){0,9}\\d+\\s+\\d+\\s|P7\\nWIDTH|YUV4MPEG2 |#!AMR|#\\?RADIANCE");

  private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x06\\x0e-\\x19\\x1c-\\x1f]");

  private Formats() {}

  private record Document(String format) implements Decoder {
    @Override
    public Media.Kind kind() {
      return Media.Kind.DOCUMENT;
    }
  }

  static Decoder decoderOf(Content content) throws IOException {
    if (content.size() == 0) {
      throw invalid("it is empty");
    }
    byte[] bytes;
    try (InputStream in = content.open()) {
      bytes = in.readNBytes(HEAD_BYTES);
    }
    // DICOM comes first, because its preamble may be the header of another format.
    return switch (new String(bytes, ISO_8859_1)) {
      case String head when has(head, DICOM) -> new DicomDecoder(content);
      case String head when has(head, JPEG) -> new JpegDecoder(content, new JpegHeader(content));
      case String head when has(head, PNG) -> new PngDecoder(content);
      case String head when has(head, GIF) -> new ImageIoDecoder(content, "gif");
      case String head when has(head, WEBP) -> new WebpDecoder(content);
      case String head when has(head, TIFF) -> new TiffDecoder(content, Exif.ofFile(content));
      case String head when has(head, BMP) -> new ImageIoDecoder(content, "bmp");
      case String head when has(head, PDF) -> new Document("pdf");
      case String head when isText(head, bytes) -> new Document("text");
      default -> new FfmpegDecoder(content);
    };
  }

  /** Text in any charset has next to no control characters, and other files have one in ten. */
  private static boolean isText(String head, byte[] bytes) {
    String text = has(head, BYTE_ORDER) ? new String(bytes, UTF_16) : head;
    return !has(head, LIKE_TEXT)
        && text.indexOf(0) < 0
        && CONTROL.matcher(text).results().count() <= text.length() / 200;
  }

  private static Pattern magic(String regex) {
    return Pattern.compile(regex, Pattern.DOTALL);
  }

  private static boolean has(String head, Pattern magic) {
    return magic.matcher(head).lookingAt();
  }
}
