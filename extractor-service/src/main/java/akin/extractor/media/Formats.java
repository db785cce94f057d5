package akin.extractor.media;

import static akin.common.Errors.invalid;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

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

  /** Zip, gzip and tar, which FFmpeg might take for the media inside. */
  private static final Pattern ARCHIVE =
      magic("PK\\x03\\x04|\\x1f\\x8b\\x08|.{257}ustar(\\x00|  \\x00)");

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

  /** The kind of a format, and what opens a whole file of it. */
  private record Known(Media.Kind kind, Opener opener) {
    static Known picture(Opener opener) {
      return new Known(Media.Kind.PICTURE, opener);
    }

    static Known document(String format) {
      return new Known(Media.Kind.DOCUMENT, _ -> new Document(format));
    }
  }

  private interface Opener {
    Decoder open(Content content) throws IOException;
  }

  static Decoder decoderOf(Content content) throws IOException {
    Known known = known(head(content));
    return known == null ? new FfmpegDecoder(content) : known.opener.open(content);
  }

  /** Returns the kinds that a file may turn out to be, given its first megabyte or more. */
  static Set<Media.Kind> kindsOf(Content start) throws IOException {
    byte[] head = head(start);
    Known known = known(head);
    return known == null ? Probe.kindsOf(start, head) : Set.of(known.kind);
  }

  private static byte[] head(Content content) throws IOException {
    if (content.size() == 0) {
      throw invalid("it is empty");
    }
    try (InputStream in = content.open()) {
      return in.readNBytes(HEAD_BYTES);
    }
  }

  /** Returns null for what is left to FFmpeg. */
  private static @Nullable Known known(byte[] bytes) {
    // DICOM comes first, because its preamble may be the header of another format.
    return switch (new String(bytes, ISO_8859_1)) {
      case String head when has(head, DICOM) -> Known.picture(DicomDecoder::new);
      case String head when has(head, JPEG) ->
          Known.picture(file -> new JpegDecoder(file, new JpegHeader(file)));
      case String head when has(head, PNG) -> Known.picture(PngDecoder::new);
      case String head when has(head, GIF) ->
          Known.picture(file -> new ImageIoDecoder(file, "gif"));
      case String head when has(head, WEBP) -> Known.picture(WebpDecoder::new);
      case String head when has(head, TIFF) ->
          Known.picture(file -> new TiffDecoder(file, Exif.ofFile(file)));
      case String head when has(head, BMP) ->
          Known.picture(file -> new ImageIoDecoder(file, "bmp"));
      case String head when has(head, PDF) -> Known.document("pdf");
      case String head when has(head, ARCHIVE) ->
          throw invalid("it is an archive or an office file; unpack it, or save it as PDF");
      case String head when isText(head, bytes) -> Known.document("text");
      default -> null;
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
