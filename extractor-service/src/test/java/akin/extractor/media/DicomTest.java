package akin.extractor.media;

import static akin.extractor.media.Samples.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DicomTest {
  private static final String IMPLICIT = "1.2.840.10008.1.2\0";

  private boolean explicit = true;
  private ByteOrder order = ByteOrder.LITTLE_ENDIAN;

  private ByteString shorts(int... values) {
    ByteBuffer bytes = ByteBuffer.allocate(2 * values.length).order(order);
    Arrays.stream(values).forEach(value -> bytes.putShort((short) value));
    return ByteString.copyFrom(bytes.flip());
  }

  private ByteString element(int tag, String type, Object value) {
    ByteString data = bytes(value);
    byte[] length =
        ByteBuffer.allocate(4).order(order).putInt(type.equals("SQ") ? -1 : data.size()).array();
    ByteString head =
        !explicit
            ? bytes(length)
            : type.matches("OW|SQ")
                ? bytes(type, "\0\0", length)
                : bytes(type, shorts(data.size()));
    return bytes(shorts(tag >> 16, tag), head, data);
  }

  /** Starts a file whose preamble is that of a TIFF. */
  private ByteString start(String syntax) {
    ByteString start = bytes("II*\0", new byte[124], "DICM", element(0x0002_0010, "UI", syntax));
    explicit = !syntax.equals(IMPLICIT);
    order = syntax.endsWith(".2.2\0") ? ByteOrder.BIG_ENDIAN : order;
    return start;
  }

  private ByteString row(String colours, int columns, int bits) {
    return bytes(
        element(0x0028_0004, "CS", colours),
        element(0x0028_0010, "US", shorts(1)),
        element(0x0028_0011, "US", shorts(columns)),
        element(0x0028_0100, "US", shorts(bits)),
        element(0x0028_0101, "US", shorts(Math.min(bits, 12))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ".1", ".2"})
  void signedGreyShowsThroughItsWindow(String variant) {
    ByteString start = start(IMPLICIT.replace("\0", variant + "\0"));
    ByteString icon =
        bytes(
            shorts(0xfffe, 0xe000, -1, -1),
            row("RGB ", 2, 8),
            element(0x7fe0_0010, "OW", "abcdef"),
            shorts(0xfffe, 0xe00d, 0, 0, 0xfffe, 0xe0dd, 0, 0));
    ByteString file =
        bytes(
            start,
            row("MONOCHROME2 ", 3, 16),
            element(0x0028_0103, "US", shorts(1)),
            element(0x0028_1050, "DS", "28\\500"),
            element(0x0028_1051, "DS", "256\\10"),
            element(0x0028_1052, "DS", "10"),
            element(0x0028_1053, "DS", "2 "),
            element(0x0088_0200, "SQ", icon),
            element(0x7fe0_0010, "OW", shorts(0xf00, 0xffb, 900)));
    assertThat(Media.pictureOf(file).pixels()).containsExactly(0xff000000, 0xff646464, 0xffffffff);
    assertThatThrownBy(() -> Media.pictureOf(file.substring(0, file.size() - 1)))
        .hasMessageContaining("ends too soon");
  }

  @Test
  void withoutAWindowAllValuesShow() {
    ByteString file =
        bytes(
            start(IMPLICIT),
            row("MONOCHROME1 ", 3, 16),
            element(0x7fe0_0010, "OW", shorts(1000, 1100, 1500)));
    assertThat(Media.pictureOf(file).pixels()).containsExactly(0xffffffff, 0xffcccccc, 0xff000000);
  }

  @Test
  void colourMayComeInPlanes() {
    ByteString file =
        bytes(
            start(IMPLICIT),
            row("RGB ", 2, 8),
            element(0x0028_0006, "US", shorts(1)),
            element(0x7fe0_0010, "OW", "\1\2\3\4\5\6"));
    assertThat(Media.pictureOf(file).pixels()).containsExactly(0xff010305, 0xff020406);
  }

  @Test
  void compressionIsNamed() {
    ByteString file = bytes(start("1.2.840.10008.1.2.4.70"), row("RGB ", 2, 8));
    assertThatThrownBy(() -> Media.pictureOf(file))
        .hasMessageContaining("compressed DICOM", "4.70");
  }
}
