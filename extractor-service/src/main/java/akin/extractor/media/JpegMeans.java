package akin.extractor.media;

import static akin.common.Errors.invalid;

import com.google.common.base.Suppliers;
import com.google.common.io.ByteStreams;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Decodes a JPEG at an eighth or a quarter of its size. */
final class JpegMeans {
  /*
   * The first coefficient of a block of 8 by 8 pixels is their mean (ITU-T T.81, A.3.3), and three more give the means of its quarters, so no
   * transform is needed. Libraries that scale in this way still decode all other coefficients, which
   * is most of their time. We pass over several with each look-up, and over whole progressive scans.
   */

  /** The places of bits must fit in an int. */
  private static final int MAX_BYTES = 200 << 20;

  private static final int MAX_SCANS = 256;
  private static final int HUFFMAN_TABLES = 0xc4;
  private static final int END = 0xd9;
  private static final int SCAN = 0xda;
  private static final int QUANTISATION_TABLES = 0xdb;
  private static final int RESTART_INTERVAL = 0xdd;
  private static final int OF_OTHERS = 0x10;

  private final JpegHeader header;
  private final ByteBuffer file;
  private final JpegBits bits;
  private final List<JpegPlane> planes;
  private final Map<Integer, Supplier<JpegCodes>> tables = new HashMap<>();
  private final int[][] steps = new int[16][0];
  private int interval;
  private int scans;

  private JpegMeans(JpegHeader header, byte[] bytes, boolean quarters) {
    this.header = header;
    file = ByteBuffer.wrap(bytes, 0, bytes.length - JpegBits.PADDING);
    bits = new JpegBits(bytes);
    planes =
        header.components().stream().map(each -> new JpegPlane(header, each, quarters)).toList();
  }

  /** Returns nothing if only a full decoder can tell whether the file is whole. */
  static Optional<Still> read(Content content, JpegHeader header, boolean quarters)
      throws IOException {
    MediaLimits.checkPicture(header.width(), header.height());
    if (content.size() > MAX_BYTES) {
      return Optional.empty();
    }
    int size = (int) content.size();
    return Budget.HEAP.spend(
        size + (long) header.width() * header.height() / (quarters ? 2 : 10),
        () -> {
          byte[] bytes = new byte[size + JpegBits.PADDING];
          try (InputStream in = content.open()) {
            ByteStreams.readFully(in, bytes, 0, size);
          }
          JpegMeans means = new JpegMeans(header, bytes, quarters);
          return means.readSegments() ? Optional.of(means.still()) : Optional.empty();
        });
  }

  /** Returns whether the picture is known to be whole. */
  private boolean readSegments() throws IOException {
    while (header.isProgressive() || !hasAllPlanes()) {
      int marker = bits.nextMarker(file);
      if (marker < 0 || marker == END) {
        return marker == END && hasAllPlanes();
      }
      if (marker >= JpegBits.FIRST_RESTART && marker < END) {
        continue;
      }
      int length = file.getChar() - Character.BYTES;
      if (length < 0 || length > file.remaining()) {
        throw new EOFException();
      }
      ByteBuffer segment = file.slice(file.position(), length);
      file.position(file.position() + length);
      switch (marker) {
        case HUFFMAN_TABLES -> readTables(segment);
        case QUANTISATION_TABLES -> readSteps(segment);
        case RESTART_INTERVAL -> interval = segment.getChar();
        case SCAN -> readScan(segment);
        default -> {}
      }
    }
    return true;
  }

  private boolean hasAllPlanes() {
    return planes.stream().allMatch(plane -> plane.steps.length > 0);
  }

  private void readTables(ByteBuffer segment) {
    while (segment.hasRemaining()) {
      int id = segment.get();
      ByteBuffer table = segment.slice(segment.position(), JpegCodes.length(segment));
      segment.position(segment.position() + table.limit());
      tables.put(id, Suppliers.memoize(() -> new JpegCodes(table)));
    }
  }

  private void readSteps(ByteBuffer segment) {
    while (segment.hasRemaining()) {
      int id = segment.get();
      int[] table = new int[JpegCodes.BLOCK];
      Arrays.setAll(table, _ -> id > 0xf ? segment.getChar() : segment.get() & 0xff);
      steps[id & 0xf] = table;
    }
  }

  private void readScan(ByteBuffer segment) throws IOException {
    if (++scans > MAX_SCANS) {
      throw invalid("the JPEG has over %d scans, which is the limit", MAX_SCANS);
    }
    int count = segment.get();
    boolean progressive = header.isProgressive();
    if (progressive && segment.get(1 + 2 * count) > 0) {
      return;
    }
    int shifts = progressive ? segment.get(3 + 2 * count) & 0xff : 0;
    List<JpegScan.Channel> channels = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      JpegPlane plane = count == planes.size() ? planes.get(i) : plane(segment.get(1 + 2 * i));
      int ids = segment.get(2 + 2 * i);
      plane.steps = steps[plane.component.table()];
      channels.add(
          new JpegScan.Channel(
              plane,
              shifts > 0xf ? null : table(ids >> 4),
              progressive ? null : table(OF_OTHERS | (ids & 0xf))));
    }
    file.position(new JpegScan(bits, channels, shifts & 0xf).read(file.position(), interval));
  }

  private JpegPlane plane(int id) throws IOException {
    return planes.stream()
        .filter(plane -> plane.component.id() == id)
        .findFirst()
        .orElseThrow(() -> new IOException("a scan names a channel that it lacks"));
  }

  private JpegCodes table(int id) throws IOException {
    Supplier<JpegCodes> table = tables.get(id);
    if (table == null) {
      throw new IOException("a scan names a table that it lacks");
    }
    return table.get();
  }

  private Still still() throws IOException {
    int width = planes.getFirst().reduced(header.width());
    int height = planes.getFirst().reduced(header.height());
    int[][] means = new int[3][width];
    Arrays.stream(means).forEach(plane -> Arrays.fill(plane, 128));
    Reduction.Rows rows =
        (y, row) -> {
          for (int i = 0; i < planes.size(); i++) {
            planes.get(i).means(y, means[i]);
          }
          for (int x = 0; x < width; x++) {
            row[x] = ColorSpaces.ofYCbCr(means[0][x], means[1][x], means[2][x]);
          }
        };
    Picture picture = Reduction.of(width, height, Picture.LONGEST, rows);
    return new Still(picture, header.width(), header.height());
  }
}
