package akin.extractor.media;

import static akin.common.Errors.invalid;
import static akin.engine.kernel.Layouts.LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The elements of a DICOM file that describe its pixels. Those about the patient are not kept. */
final class DicomHeader {
  private static final int PREAMBLE_BYTES = 132;
  private static final int META_GROUP = 0x0002;
  private static final int IMAGE_GROUP = 0x0028;
  private static final int ITEM_GROUP = 0xfffe;
  private static final int TRANSFER_SYNTAX = 0x0002_0010;
  private static final int PIXEL_DATA = 0x7fe0_0010;
  private static final int ITEM_END = 0xfffe_e00d;
  private static final int SEQUENCE_END = 0xfffe_e0dd;
  private static final int UNDEFINED_LENGTH = -1;
  private static final int KEPT_BYTES = 128;

  private static final String IMPLICIT = "1.2.840.10008.1.2";
  private static final String LITTLE_ENDIAN = IMPLICIT + ".1";
  private static final String BIG_ENDIAN = IMPLICIT + ".2";

  /** The value representations whose length takes four bytes. */
  private static final Set<String> LONG =
      Set.of("OB", "OD", "OF", "OL", "OV", "OW", "SQ", "SV", "UC", "UN", "UR", "UT", "UV");

  private final Map<Integer, byte[]> values = new HashMap<>();
  private ByteOrder order = ByteOrder.LITTLE_ENDIAN;

  /** Reads up to the first pixel. */
  DicomHeader(InputStream in) throws IOException {
    in.skipNBytes(PREAMBLE_BYTES);
    boolean explicit = true;
    // Sequences nest, and may hold an icon with a size and pixels of its own.
    int depth = 0;
    int unknownFrom = Integer.MAX_VALUE;
    for (boolean meta = true; ; ) {
      ByteBuffer element = ByteBuffer.allocate(8).order(order);
      if (in.readNBytes(element.array(), 0, 8) < 8) {
        throw invalid("it is a DICOM file without a picture");
      }
      if (meta && element.getShort(0) != META_GROUP) {
        meta = false;
        explicit = adoptSyntax();
        element.order(order);
      }
      int group = element.getChar();
      int tag = group << 16 | element.getChar();
      boolean typed = explicit && group != ITEM_GROUP && depth <= unknownFrom;
      String type = typed ? new String(element.array(), 4, 2, ISO_8859_1) : "";
      int length =
          !typed ? element.getInt() : LONG.contains(type) ? readInt(in) : element.getChar(6);
      if (tag == PIXEL_DATA && depth == 0) {
        return;
      } else if (length == UNDEFINED_LENGTH) {
        // What a writer did not understand stays in the implicit syntax.
        unknownFrom = type.equals("UN") ? depth : unknownFrom;
        depth++;
      } else if (tag == ITEM_END || tag == SEQUENCE_END) {
        unknownFrom = --depth == unknownFrom ? Integer.MAX_VALUE : unknownFrom;
      } else if (depth == 0
          && length <= KEPT_BYTES
          && (group == IMAGE_GROUP || tag == TRANSFER_SYNTAX)) {
        values.put(tag, in.readNBytes(length));
      } else {
        in.skipNBytes(Integer.toUnsignedLong(length));
      }
    }
  }

  /** Returns whether elements state their types. */
  private boolean adoptSyntax() {
    String syntax = text(TRANSFER_SYNTAX);
    if (!Set.of("", IMPLICIT, LITTLE_ENDIAN, BIG_ENDIAN).contains(syntax)) {
      throw invalid(
          "it is compressed DICOM (transfer syntax %s); convert it to uncompressed", syntax);
    }
    order = syntax.equals(BIG_ENDIAN) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    return syntax.length() > IMPLICIT.length();
  }

  private int readInt(InputStream in) throws IOException {
    ByteBuffer number = ByteBuffer.allocate(Integer.BYTES).order(order);
    ByteStreams.readFully(in, number.array());
    return number.getInt();
  }

  ByteOrder order() {
    return order;
  }

  String text(int tag) {
    return new String(values.getOrDefault(tag, new byte[0]), ISO_8859_1).trim();
  }

  /** Returns an unsigned short, or 0 if there is none. */
  int integer(int tag) {
    byte[] value = values.getOrDefault(tag, new byte[0]);
    return value.length < Short.BYTES ? 0 : ByteBuffer.wrap(value).order(order).getChar();
  }

  /** Returns the first of some decimal numbers. */
  double decimal(int tag, double otherwise) {
    String first = Splitter.on('\\').trimResults().splitToList(text(tag)).getFirst();
    return Objects.requireNonNullElse(Doubles.tryParse(first), otherwise);
  }
}
