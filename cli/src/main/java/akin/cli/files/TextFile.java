package akin.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.Streams;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Opens text: UTF-8, or UTF-16 with a byte order mark, and gzipped if its name says so. */
final class TextFile {
  private static final int BUFFER_BYTES = 1 << 16;

  /** A line, with its number from 1. */
  record Line(long number, String text) {
    String place() {
      return "line " + number;
    }
  }

  private TextFile() {}

  /** Returns a reader that fails on bytes that are no text. */
  static BufferedReader open(Path file) throws IOException {
    InputStream bytes = Files.newInputStream(file);
    try {
      boolean zipped = Ascii.toLowerCase(file.toString()).endsWith(".gz");
      BOMInputStream text =
          BOMInputStream.builder()
              .setInputStream(zipped ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes)
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
              .get();
      Charset charset = text.hasBOM() ? Charset.forName(text.getBOMCharsetName()) : UTF_8;
      return new BufferedReader(new InputStreamReader(text, charset.newDecoder()), BUFFER_BYTES);
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** Returns the lines that are not blank. */
  static Stream<Line> lines(BufferedReader reader) {
    return Streams.mapWithIndex(reader.lines(), (text, index) -> new Line(index + 1, text))
        .filter(line -> !line.text().isBlank());
  }
}
