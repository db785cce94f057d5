package akin.cli.files;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.INT;
import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import akin.engine.store.Feature;
import com.google.common.base.Splitter;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The rows of a NumPy {@code .npy} file, mapped into memory. A flat array is one row. */
public final class NpyFile implements Iterable<float[]> {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int MAX_HEADER = 1 << 16;
  private static final Pattern DESCR = Pattern.compile("['\"]descr['\"]\\s*:\\s*['\"]?([^'\"]*)");
  private static final Pattern FORTRAN_ORDER =
      Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
  private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([\\d,L ]*)\\)");

  private final Path file;
  private final MemorySegment data;
  private final NpyType type;
  private final boolean columnMajor;
  private final long rows;
  private final int columns;

  public NpyFile(Path file) throws IOException {
    this(file, Feature.MAX_DIMENSION);
  }

  NpyFile(Path file, int maxColumns) throws IOException {
    this.file = file;
    MemorySegment all = map(file);
    String start = text(all, 0, 12);
    if (!start.startsWith(MAGIC) || start.length() < 12) {
      throw problem(
          start.startsWith("PK")
              ? "is a .npz or zip archive; unzip it, and give one of its .npy files"
              : "is not a NumPy .npy file; write one with numpy.save");
    }
    // The header's length has two bytes in version 1, and four since.
    boolean firstVersion = start.charAt(6) == 1;
    int headerStart = firstVersion ? 10 : 12;
    long headerLength = Integer.toUnsignedLong(all.get(INT, 8)) & (firstVersion ? 0xffff : -1);
    String header = text(all, headerStart, Math.min(MAX_HEADER, headerLength));
    String descr = field(DESCR, header);
    type =
        NpyType.parse(descr)
            .orElseThrow(
                () -> problem("does not hold plain numbers; save it as array.astype(\"float32\")"));
    columnMajor = field(FORTRAN_ORDER, header).equals("True");
    List<Long> shape = shape(field(SHAPE, header), maxColumns);
    rows = shape.size() == 1 ? 1 : shape.getFirst();
    columns = shape.getLast().intValue();
    data = all.asSlice(Math.min(all.byteSize(), headerStart + headerLength));
    long expected = LongMath.saturatedMultiply(rows, (long) columns * type.bytes());
    if (data.byteSize() != expected) {
      throw problem(
          "%s: its header promises %d bytes of numbers, but %d follow"
              .formatted(
                  data.byteSize() < expected ? "is cut short" : "holds more than one array",
                  expected,
                  data.byteSize()));
    }
  }

  private static MemorySegment map(Path file) throws IOException {
    checkArgument(
        !Files.exists(file) || Files.isRegularFile(file),
        "%s is a folder or a pipe, not a .npy file",
        file);
    try (FileChannel channel = FileChannel.open(file)) {
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
    }
  }

  private static String text(MemorySegment all, long start, long length) {
    return new String(
        all.asSlice(start, Math.min(length, all.byteSize() - start)).toArray(BYTE), ISO_8859_1);
  }

  private String field(Pattern pattern, String header) throws IOException {
    Matcher match = pattern.matcher(header);
    if (!match.find()) {
      throw problem("has a damaged header");
    }
    return match.group(1);
  }

  private List<Long> shape(String tuple, int maxColumns) throws IOException {
    List<Long> shape =
        Splitter.onPattern("[,L ]")
            .omitEmptyStrings()
            .splitToStream(tuple)
            .map(size -> Objects.requireNonNullElse(Longs.tryParse(size), Long.MAX_VALUE))
            .toList();
    if (shape.isEmpty() || shape.size() > 2) {
      throw problem(
          "has shape (%s), but needs a row for each vector; save it as array.reshape(len(array), -1)"
              .formatted(tuple));
    }
    if (shape.getLast() < 1 || shape.getLast() > maxColumns) {
      throw problem(
          "has shape (%s), but a row must have from 1 to %d numbers".formatted(tuple, maxColumns));
    }
    return shape;
  }

  private IOException problem(String what) {
    return new IOException(file + " " + what);
  }

  public long rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** Tells whether the type is uint8. */
  boolean holdsBytes() {
    return type.isByte();
  }

  public float[] row(long row) {
    float[] vector = new float[columns];
    for (int column = 0; column < columns; column++) {
      vector[column] = (float) get(row, column);
    }
    return vector;
  }

  double[] doubles(long row) {
    double[] numbers = new double[columns];
    Arrays.setAll(numbers, column -> get(row, column));
    return numbers;
  }

  private double get(long row, int column) {
    long index = columnMajor ? column * rows + row : row * columns + column;
    return type.reader().read(data, index * type.bytes());
  }

  @Override
  public Iterator<float[]> iterator() {
    return LongStream.range(0, rows).mapToObj(this::row).iterator();
  }
}
