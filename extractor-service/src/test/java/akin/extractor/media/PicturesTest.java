package akin.extractor.media;

import static akin.extractor.media.Samples.bytes;
import static akin.extractor.media.Samples.difference;
import static akin.extractor.media.Samples.encode;
import static akin.extractor.media.Samples.ffmpeg;
import static akin.extractor.media.Samples.pngChunk;
import static akin.extractor.media.Samples.scene;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.protobuf.ByteString;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.ImageTypeSpecifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PicturesTest {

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
  void aCutWebpAndStrayBytesAreRefused() {
    ByteString header =
        ByteString.copyFrom("RIFF\0\1\0\0WEBPVP8L\364\0\0\0/\17\300\3\0", ISO_8859_1);
    assertThatThrownBy(() -> pixels(header)).hasMessageContaining("ends too soon");
    byte[] likeWbmp = Arrays.copyOf(new byte[] {0, 0, 16, 16}, 36);
    assertThatThrownBy(() -> pixels(ByteString.copyFrom(likeWbmp)))
        .hasMessageContaining("in a known format");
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
  @CsvSource({
    "png, -pix_fmt rgb48be -c:v png -f image2pipe",
    "tiff, -pix_fmt rgb48le -c:v tiff -f image2pipe",
    "gif, -vf split[a][b];[a]palettegen[p];[b][p]paletteuse -f gif",
    "webp, -c:v libwebp -f webp",
    "avif, -c:v libaom-av1 -cpu-used 8 -pix_fmt yuv420p -f avif",
    "qoi, -c:v qoi -f image2pipe"
  })
  void onePictureIsAlikeInAllFormats(String format, String options) throws IOException {
    BufferedImage scene = scene(600, 200);
    try (Content content = Content.of(ffmpeg(encode(scene, "png"), "-i pipe: " + options))) {
      Media media = new Media(content);
      assertThat(media.kind()).isEqualTo(Media.Kind.PICTURE);
      assertThat(media.format()).isEqualTo(format);
      assertThat(difference(media.picture(), Samples.pictureOf(scene))).isLessThan(3);
      assertThat(media.attributes().get("width").getInteger()).isEqualTo(600);
      assertThat(media.frames()).singleElement().matches(frame -> frame.picture().width() == 256);
      Picture thumbnail = Media.pictureOf(media.thumbnail());
      assertThat(thumbnail.width()).isEqualTo(256);
      assertThat(difference(thumbnail, media.picture())).isLessThan(6);
    }
  }

  /** The sizes are those for ImageIO and for FFmpeg. */
  @ParameterizedTest
  @ValueSource(ints = {600, 1100})
  void aLogoInAlphaShowsAndHiddenColoursDoNotLeak(int side) throws IOException {
    BufferedImage logo = new BufferedImage(side, side, BufferedImage.TYPE_INT_ARGB);
    BufferedImage twin = new BufferedImage(side, side, BufferedImage.TYPE_INT_ARGB);
    for (int i = 0; i < side * side; i++) {
      boolean drawn = i % side < i / side;
      logo.setRGB(i % side, i / side, drawn ? 0xff000000 : 0);
      twin.setRGB(i % side, i / side, drawn ? 0xff000000 : 0x00ff8000);
    }
    ByteString png = encode(twin, "png");
    assertThat(pixels(png)).contains(0, Picture.BACKDROP).isEqualTo(pixels(encode(logo, "png")));
    assertThatThrownBy(() -> pixels(png.substring(0, png.size() / 2)))
        .hasMessageContaining("the picture is damaged");
  }

  @Test
  void aPngHasItsProfileApplied() throws IOException {
    ByteString.Output icc = ByteString.newOutput();
    try (OutputStream out = new DeflaterOutputStream(icc)) {
      out.write(Samples.exchangingProfile());
    }
    ByteString plain = encode(scene(60, 40), "png");
    ByteString tagged =
        bytes(
            plain.substring(0, 33),
            pngChunk("iCCP", bytes("x\0\0", icc.toByteString())),
            plain.substring(33));
    assertThat(difference(Media.pictureOf(tagged), Samples.exchanged(Media.pictureOf(plain))))
        .isLessThan(1);
  }

  @ParameterizedTest
  @CsvSource({"37, 23, 10, 7", "5, 3, 12, 8", "1, 1, 3, 2", "64, 9, 1, 9"})
  void resizingGivesTheMeanOfEachArea(int width, int height, int newWidth, int newHeight) {
    int[] pixels = new Random(width).ints((long) width * height).toArray();
    int[] resized = new Picture(width, height, pixels).resized(newWidth, newHeight).pixels();
    for (int i = 0; i < resized.length; i++) {
      for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
        // On a grid that both sizes divide, each new pixel covers width by height cells.
        double sum = 0;
        for (int cell = 0; cell < pixels.length; cell++) {
          int x = (i % newWidth * width + cell % width) / newWidth;
          int y = (i / newWidth * height + cell / width) / newHeight;
          sum += pixels[y * width + x] >>> shift & 0xff;
        }
        assertThat(sum / pixels.length).isCloseTo(resized[i] >>> shift & 0xff, within(0.501));
      }
    }
  }

  private static BufferedImage filled(int type, Color colour) {
    BufferedImage picture = new BufferedImage(16, 16, type);
    Graphics2D canvas = picture.createGraphics();
    canvas.setColor(colour);
    canvas.fillRect(0, 0, 16, 16);
    return picture;
  }

  private static int[] pixels(ByteString file) {
    return Arrays.stream(Media.pictureOf(file).pixels()).map(pixel -> pixel & 0xffffff).toArray();
  }
}
