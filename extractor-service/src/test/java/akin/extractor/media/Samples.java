package akin.extractor.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Shorts;
import com.google.protobuf.ByteString;
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Makes files for tests, and compares what they decode to. */
final class Samples {
  static final String TAKEN = "2021-05-06T07:08:09";

  private Samples() {}

  /** Returns discs on a gradient, alike at every size. */
  static BufferedImage scene(int width, int height) {
    BufferedImage scene = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D pen = scene.createGraphics();
    pen.scale(width / 100.0, height / 100.0);
    pen.setPaint(new GradientPaint(0, 0, Color.ORANGE, 100, 100, new Color(0x204080)));
    pen.fillRect(0, 0, 100, 100);
    Random random = new Random(0);
    for (int i = 0; i < 12; i++) {
      pen.setColor(new Color(random.nextInt()));
      pen.fillOval(random.nextInt(85), random.nextInt(85), 25, 25);
    }
    return scene;
  }

  static Picture pictureOf(BufferedImage image) {
    int width = image.getWidth();
    int height = image.getHeight();
    return new Picture(width, height, image.getRGB(0, 0, width, height, null, 0, width));
  }

  static ByteString encode(BufferedImage picture, String format) throws IOException {
    ByteString.Output out = ByteString.newOutput();
    assertThat(ImageIO.write(picture, format, out)).isTrue();
    return out.toByteString();
  }

  /** Runs FFmpeg. Its options may name the input as "pipe:", and end before the output's name. */
  static ByteString ffmpeg(ByteString input, String options) throws IOException {
    Path output = Files.createTempFile("akin-test", "");
    try (Content content = Content.of(input)) {
      List<String> command =
          new ArrayList<>(List.of(Ffmpeg.program("ffmpeg"), "-y", "-v", "error"));
      Splitter.on(' ').split(options).forEach(command::add);
      command.add(output.toString());
      Process ffmpeg = new ProcessBuilder(command).redirectInput(content.file().toFile()).start();
      String log = new String(ffmpeg.getErrorStream().readAllBytes(), ISO_8859_1);
      assertThat(ffmpeg.onExit().join().exitValue()).as(log).isZero();
      return ByteString.copyFrom(Files.readAllBytes(output));
    } finally {
      Files.delete(output);
    }
  }

  static ByteString ffmpeg(String options) throws IOException {
    return ffmpeg(ByteString.EMPTY, options);
  }

  static <T> T read(ByteString file, Function<Media, T> reading) {
    try (Content content = Content.of(file)) {
      return reading.apply(new Media(content));
    }
  }

  /** Returns the mean difference in a channel, at the first picture's size. */
  static double difference(Picture actual, Picture expected) {
    assertThat((double) actual.width() / actual.height())
        .isCloseTo((double) expected.width() / expected.height(), withinPercentage(2));
    byte[] some = ColorSpaces.rgb(actual.pixels());
    byte[] others = ColorSpaces.rgb(expected.resized(actual.width(), actual.height()).pixels());
    return IntStream.range(0, some.length)
        .map(i -> Math.abs((some[i] & 0xff) - (others[i] & 0xff)))
        .average()
        .orElseThrow();
  }

  /** Joins text, bytes, and numbers, which are big-endian and as wide as their types. */
  static ByteString bytes(Object... parts) {
    ByteString joined = ByteString.EMPTY;
    for (Object part : parts) {
      joined =
          joined.concat(
              switch (part) {
                case String text -> ByteString.copyFrom(text, ISO_8859_1);
                case Integer number -> ByteString.copyFrom(Ints.toByteArray(number));
                case Short number -> ByteString.copyFrom(Shorts.toByteArray(number));
                case byte[] array -> ByteString.copyFrom(array);
                default -> (ByteString) part;
              });
    }
    return joined;
  }

  /** Returns a block of EXIF with an orientation and the date {@link #TAKEN}. */
  static ByteString exif(int orientation) {
    return bytes(
        bytes("MM\0*", 8, (short) 2, 0x0112_0003, 1, orientation << 16, 0x8769_0004, 1, 38, 0),
        bytes((short) 1, 0x9003_0002, 20, 56, 0, "2021:05:06 07:08:09\0"));
  }

  /** Returns sRGB's profile with red and blue exchanged. */
  static byte[] exchangingProfile() {
    ICC_Profile profile =
        ICC_Profile.getInstance(ICC_Profile.getInstance(ColorSpace.CS_sRGB).getData());
    byte[] red = profile.getData(ICC_Profile.icSigRedColorantTag);
    profile.setData(
        ICC_Profile.icSigRedColorantTag, profile.getData(ICC_Profile.icSigBlueColorantTag));
    profile.setData(ICC_Profile.icSigBlueColorantTag, red);
    return profile.getData();
  }

  static Picture exchanged(Picture picture) {
    int[] pixels =
        Arrays.stream(picture.pixels()).map(p -> Integer.reverseBytes(p) >>> 8).toArray();
    return new Picture(picture.width(), picture.height(), pixels);
  }

  static ByteString pngChunk(String type, ByteString data) {
    ByteString body = bytes(type, data);
    return bytes(data.size(), body, Hashing.crc32().hashBytes(body.toByteArray()).asInt());
  }
}
