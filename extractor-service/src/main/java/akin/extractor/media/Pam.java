package akin.extractor.media;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Receives pictures from FFmpeg in Netpbm's PAM format: a few lines of text, and then RGBA. */
final class Pam {
  static final String OUTPUT = "-c:v pam -pix_fmt rgba -f image2pipe";

  private static final Pattern SIZE = Pattern.compile("WIDTH (\\d+)\nHEIGHT (\\d+)");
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

  static void readAll(InputStream in, int longest, Consumer<Picture> receiver) throws IOException {
    for (Matcher size; (size = SIZE.matcher(header(in))).find(); ) {
      int width = Integer.parseInt(size.group(1));
      int height = Integer.parseInt(size.group(2));
      receiver.accept(Reduction.of(width, height, longest, rows(in, width)));
    }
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
