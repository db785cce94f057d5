package akin.extractor.media;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import com.google.common.io.ByteStreams;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Decodes the first frame of uncompressed DICOM. Grey is shown through the file's window, or else
 * from its lowest value to its highest.
 */
record DicomDecoder(Content content) implements Decoder {
  private static final int PHOTOMETRIC = 0x0028_0004;
  private static final int PLANAR = 0x0028_0006;
  private static final int ROWS = 0x0028_0010;
  private static final int COLUMNS = 0x0028_0011;
  private static final int BITS_ALLOCATED = 0x0028_0100;
  private static final int BITS_STORED = 0x0028_0101;
  private static final int SIGNED = 0x0028_0103;
  private static final int WINDOW_CENTER = 0x0028_1050;
  private static final int WINDOW_WIDTH = 0x0028_1051;
  private static final int INTERCEPT = 0x0028_1052;
  private static final int SLOPE = 0x0028_1053;

  @Override
  public String format() {
    return "dicom";
  }

  @Override
  public Still still() throws IOException {
    try (InputStream in = new BufferedInputStream(content.open())) {
      DicomHeader header = new DicomHeader(in);
      int width = header.integer(COLUMNS);
      int height = header.integer(ROWS);
      MediaLimits.checkPicture(width, height);
      String colours = header.text(PHOTOMETRIC);
      int bits = header.integer(BITS_ALLOCATED);
      boolean grey = colours.startsWith("MONOCHROME") && (bits == 8 || bits == 16 || bits == 32);
      if (!grey && !(bits == 8 && (colours.equals("RGB") || colours.equals("YBR_FULL")))) {
        throw invalid(
            "it is DICOM with %d-bit pixels in %s; convert it to grey or to 8-bit RGB",
            bits, Errors.quote(colours));
      }
      int count = width * height;
      int bytes = count * (grey ? bits / Byte.SIZE : 3);
      if (bytes > content.size()) {
        throw new EOFException();
      }
      return Budget.HEAP.spend(
          bytes,
          () -> {
            ByteBuffer data = ByteBuffer.allocate(bytes).order(header.order());
            ByteStreams.readFully(in, data.array());
            IntUnaryOperator pixel = grey ? grey(header, data, count) : colour(header, data, count);
            Reduction.Rows rows =
                (y, row) -> Arrays.setAll(row, x -> pixel.applyAsInt(y * width + x));
            return new Still(Reduction.of(width, height, Picture.LONGEST, rows), width, height);
          });
    }
  }

  private static IntUnaryOperator grey(DicomHeader header, ByteBuffer data, int count) {
    IntToDoubleFunction value = values(header, data);
    double width = header.decimal(WINDOW_WIDTH, 0);
    DoubleSummaryStatistics range =
        IntStream.range(0, count).mapToDouble(value).summaryStatistics();
    double black = width > 1 ? header.decimal(WINDOW_CENTER, 0) - width / 2 : range.getMin();
    double span = width > 1 ? width - 1 : range.getMax() - black;
    int inverted = header.text(PHOTOMETRIC).equals("MONOCHROME1") ? 0xff : 0;
    return i -> {
      int level = Math.clamp(Math.round((value.applyAsDouble(i) - black) * 0xff / span), 0, 0xff);
      return 0xff000000 | (level ^ inverted) * 0x010101;
    };
  }

  /** Returns the values in the scanner's units, which are those of the window. */
  private static IntToDoubleFunction values(DicomHeader header, ByteBuffer data) {
    int bits = header.integer(BITS_ALLOCATED);
    int unused = Long.SIZE - Math.clamp(header.integer(BITS_STORED), 1, bits);
    boolean signed = header.integer(SIGNED) == 1;
    double slope = header.decimal(SLOPE, 1);
    double intercept = header.decimal(INTERCEPT, 0);
    return i -> {
      long word = bits == 8 ? data.get(i) : bits == 16 ? data.getShort(2 * i) : data.getInt(4 * i);
      return slope * (signed ? word << unused >> unused : word << unused >>> unused) + intercept;
    };
  }

  private static IntUnaryOperator colour(DicomHeader header, ByteBuffer data, int count) {
    boolean planar = header.integer(PLANAR) == 1;
    boolean rgb = header.text(PHOTOMETRIC).equals("RGB");
    int step = planar ? count : 1;
    return i -> {
      int start = planar ? i : 3 * i;
      int first = data.get(start) & 0xff;
      int second = data.get(start + step) & 0xff;
      int third = data.get(start + 2 * step) & 0xff;
      return rgb
          ? 0xff000000 | first << 16 | second << 8 | third
          : ColorSpaces.ofYCbCr(first, second, third);
    };
  }
}
