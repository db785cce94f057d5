package akin.extractor.media;

import com.google.common.io.ByteStreams;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Receives pictures from FFmpeg in Netpbm's PAM format: a few lines of text, and then RGBA. */
final class Pam {
  static final String OUTPUT = "-c:v pam -pix_fmt rgba -f image2pipe";

  private static final Pattern SIZE = Pattern.compile("WIDTH (\\d+)\nHEIGHT (\\d+)");
  private static final long BYTES_FOR_A_PIXEL = 12;
  private static final String END = "ENDHDR\n";

  private Pam() {}

  /**
   * Returns the filter that makes pixels square and reduces the picture. One with alpha keeps its
   * size, because FFmpeg would blend hidden colours into those that show.
   */
  static String scaling(boolean alpha, int longest) {
    String factor = alpha ? "1" : "min(1,%d/max(iw*sar,ih))".formatted(longest);
    return ("scale=w='max(1,round(iw*sar*%s))':h='max(1,round(ih*%s))'"
            + ":flags=area+accurate_rnd+full_chroma_int")
        .formatted(factor, factor);
  }

  /** Decodes the first picture of a source, which is the start of a graph of filters. */
  static Still still(
      Content content, String input, String source, int width, int height, boolean alpha)
      throws IOException {
    MediaLimits.checkPicture(width, height);
    List<Still> read = new ArrayList<>();
    var _ =
        new Ffmpeg(content, 0, BYTES_FOR_A_PIXEL * width * height)
            .convert(
                "-xerror -max_pixels " + MediaLimits.PIXELS + " " + input,
                "-filter_complex %s%s -frames:v 1 %s"
                    .formatted(source, scaling(alpha, 2 * Picture.LONGEST), OUTPUT),
                output -> Optional.ofNullable(read(output, Picture.LONGEST)).ifPresent(read::add));
    if (read.isEmpty()) {
      throw new EOFException();
    }
    Still still = read.getFirst();
    if (Math.max(still.width(), still.height()) != 2 * Picture.LONGEST) {
      return still;
    }
    // FFmpeg has reduced it, and may have turned it.
    return still.width() < still.height() == width < height
        ? new Still(still.picture(), width, height)
        : new Still(still.picture(), height, width);
  }

  /** Returns the next picture, or null at the end. */
  static @Nullable Still read(InputStream in, int longest) throws IOException {
    Matcher size = SIZE.matcher(header(in));
    if (!size.find()) {
      return null;
    }
    int width = Integer.parseInt(size.group(1));
    int height = Integer.parseInt(size.group(2));
    return new Still(Reduction.of(width, height, longest, rows(in, width)), width, height);
  }

  /** Returns the rows that follow a header, which must be read in order. */
  static Reduction.Rows rows(InputStream in, int width) {
    byte[] bytes = new byte[width * Integer.BYTES];
    return (_, row) -> {
      ByteStreams.readFully(in, bytes);
      ByteBuffer.wrap(bytes).asIntBuffer().get(row);
      for (int x = 0; x < width; x++) {
        row[x] = Integer.rotateRight(row[x], 8);
      }
    };
  }

  /** Returns the next header, or nothing at the end. */
  static String header(InputStream in) throws IOException {
    StringBuilder header = new StringBuilder();
    for (int next; header.indexOf(END) < 0 && (next = in.read()) >= 0; ) {
      header.append((char) next);
    }
    return header.toString();
  }
}
