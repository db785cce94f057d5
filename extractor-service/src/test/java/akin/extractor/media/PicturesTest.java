package akin.extractor.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.protobuf.ByteString;
import io.grpc.StatusRuntimeException;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PicturesTest {
  private static final Path FORMATS = Path.of(System.getProperty("akin.data"), "formats");

  @ParameterizedTest
  @ValueSource(strings = {"png", "gif", "bmp", "tiff", "jpeg"})
  void aFormatIsToldByContent(String format) throws IOException {
    int[] pixels = pixels(encode(filled(BufferedImage.TYPE_INT_RGB, Color.BLUE), format));
    assertThat(Arrays.stream(pixels)).isNotEmpty().allMatch(pixel -> (pixel & 0xfcfcfc) == 0xfc);
  }

  @ParameterizedTest
  @CsvSource({"8, false", "16, false", "8, true", "16, true"})
  void greyStaysAsItIs(int bits, boolean alpha) throws IOException {
    BufferedImage grey =
        (alpha
                ? ImageTypeSpecifier.createGrayscale(bits, bits / 16, false, false)
                : ImageTypeSpecifier.createGrayscale(bits, bits / 16, false))
            .createBufferedImage(1, 1);
    grey.getRaster().setPixel(0, 0, new int[] {bits == 8 ? 0x80 : 0x8080, (1 << bits) - 1});
    assertThat(pixels(encode(grey, "png"))[0] & 0xffffff).isEqualTo(0x808080);
  }

  @Test
  void onlyWhatShowsCounts() throws IOException {
    IntFunction<BufferedImage> pixel =
        argb -> {
          BufferedImage picture = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB);
          picture.setRGB(0, 0, argb);
          return picture;
        };
    assertThat(pixels(encode(pixel.apply(0x00ff0000), "png")))
        .isEqualTo(pixels(encode(pixel.apply(0), "png")))
        .isNotEqualTo(pixels(encode(pixel.apply(0xff000000), "png")));
  }

  @Test
  void halfAJpegIsRefusedButAMissingEndMarkerIsNot() throws IOException {
    BufferedImage noise = new BufferedImage(200, 200, BufferedImage.TYPE_INT_RGB);
    noise.setRGB(0, 0, 200, 200, new Random(0).ints(200 * 200).toArray(), 0, 200);
    ByteString jpeg = encode(noise, "jpeg");
    assertThatThrownBy(() -> pixels(jpeg.substring(0, jpeg.size() / 2)))
        .hasMessageContaining("INVALID_ARGUMENT: the picture is damaged");
    assertThat(pixels(jpeg.substring(0, jpeg.size() - 2))).hasSize(200 * 200);
  }

  @Test
  void aCutWebpAndStrayBytesAreRefused() {
    ByteString header =
        ByteString.copyFrom("RIFF\0\1\0\0WEBPVP8L\364\0\0\0/\17\300\3\0", ISO_8859_1);
    assertThatThrownBy(() -> pixels(header)).hasMessageContaining("ends too soon");
    byte[] likeWbmp = Arrays.copyOf(new byte[] {0, 0, 16, 16}, 36);
    assertThatThrownBy(() -> pixels(ByteString.copyFrom(likeWbmp)))
        .hasMessageContaining("it is not a JPEG");
  }

  @Test
  void tooManyPixelsAreRefusedFromTheHeader() throws IOException {
    ByteBuffer png =
        ByteBuffer.wrap(encode(filled(BufferedImage.TYPE_INT_RGB, Color.RED), "png").toByteArray());
    png.putInt(16, 20_000).putInt(20, 20_000);
    assertThatThrownBy(() -> pixels(ByteString.copyFrom(png)))
        .hasMessageContaining("400,000,000 pixels; the limit is");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pngsuite", "exif-orientation", "jpeg", "webp", "tiff", "gif", "bmp"})
  void realFilesDecode(String kind) throws IOException {
    assumeTrue(Files.isDirectory(FORMATS), "the format samples are not in " + FORMATS);
    List<String> failures = new ArrayList<>();
    try (Stream<Path> files = Files.list(FORMATS.resolve(kind))) {
      for (Path file : files.filter(path -> !path.endsWith("LICENSE")).toList()) {
        try {
          pixels(ByteString.copyFrom(Files.readAllBytes(file)));
        } catch (StatusRuntimeException e) {
          failures.add(file.getFileName() + ": " + e.getMessage());
        }
      }
    }
    assertThat(failures).isEmpty();
  }

  private static BufferedImage filled(int type, Color colour) {
    BufferedImage picture = new BufferedImage(16, 16, type);
    Graphics2D canvas = picture.createGraphics();
    canvas.setColor(colour);
    canvas.fillRect(0, 0, 16, 16);
    return picture;
  }

  private static ByteString encode(BufferedImage picture, String format) throws IOException {
    ByteString.Output out = ByteString.newOutput();
    assertThat(ImageIO.write(picture, format, out)).isTrue();
    return out.toByteString();
  }

  private static int[] pixels(ByteString file) {
    return Arrays.stream(Media.pictureOf(file).pixels()).map(pixel -> pixel & 0xffffff).toArray();
  }
}
