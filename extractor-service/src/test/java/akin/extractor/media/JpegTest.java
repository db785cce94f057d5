package akin.extractor.media;

import static akin.extractor.media.Samples.bytes;
import static akin.extractor.media.Samples.difference;
import static akin.extractor.media.Samples.read;
import static akin.extractor.media.Samples.scene;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.v1.AttributeValue;
import com.google.common.collect.Iterators;
import com.google.protobuf.ByteString;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JpegTest {
  /** Writes a JPEG with luma sampled so many times across and down for each sample of colour. */
  private static ByteString jpeg(
      BufferedImage image, boolean progressive, int across, int down, int interval)
      throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    ImageWriteParam options = writer.getDefaultWriteParam();
    options.setProgressiveMode(
        progressive ? ImageWriteParam.MODE_DEFAULT : ImageWriteParam.MODE_DISABLED);
    options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    options.setCompressionQuality(0.95f);
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), options);
    IIOMetadataNode tree =
        (IIOMetadataNode) metadata.getAsTree(metadata.getNativeMetadataFormatName());
    IIOMetadataNode luma = (IIOMetadataNode) tree.getElementsByTagName("componentSpec").item(0);
    luma.setAttribute("HsamplingFactor", "" + across);
    luma.setAttribute("VsamplingFactor", "" + down);
    IIOMetadataNode restarts = new IIOMetadataNode("dri");
    restarts.setAttribute("interval", "" + interval);
    tree.getLastChild().insertBefore(restarts, tree.getLastChild().getFirstChild());
    metadata.setFromTree(metadata.getNativeMetadataFormatName(), tree);
    ByteString.Output bytes = ByteString.newOutput();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, metadata), options);
    }
    return bytes.toByteString();
  }

  /** Returns a strip with grain, whose blocks have long codes and often end without a mark. */
  private static BufferedImage strip(int width) {
    BufferedImage strip = scene(width, 88);
    Random random = new Random(width);
    for (int i = 0; i < width * 20; i++) {
      strip.setRGB(random.nextInt(width), random.nextInt(88), random.nextInt(256) * 0x010101);
    }
    return strip;
  }

  private static ByteString with(ByteString jpeg, int marker, ByteString data) {
    return bytes(jpeg.substring(0, 20), marker << 16 | data.size() + 2, data, jpeg.substring(20));
  }

  @ParameterizedTest
  @CsvSource({
    "4040, false, 2, 2, 0, 505",
    "4040, false, 1, 1, 7, 505",
    "4040, false, 2, 1, 0, 505",
    "4040, true, 2, 2, 5, 505",
    "4040, true, 1, 1, 0, 505",
    "2020, false, 1, 1, 0, 505",
    "2020, false, 1, 2, 3, 505",
    "2020, true, 2, 2, 0, 512",
    "600, false, 2, 2, 0, 512"
  })
  void aPhotoDecodesToItsMeans(
      int width, boolean progressive, int across, int down, int interval, int reduced)
      throws IOException {
    ByteString jpeg = jpeg(strip(width), progressive, across, down, interval);
    Picture picture = Media.pictureOf(jpeg);
    Picture means =
        Samples.pictureOf(ImageIO.read(jpeg.newInput())).resized(picture.width(), picture.height());
    assertThat(picture.width()).isEqualTo(reduced);
    // Colour that is sampled more coarsely than luma has coarser means too.
    assertThat(difference(picture, means)).isLessThan(across * down == 1 ? 4 : 10);
    double error =
        IntStream.range(0, means.grey().length)
            .mapToDouble(i -> Math.abs(means.grey()[i] - picture.grey()[i]))
            .average()
            .orElseThrow();
    assertThat(255 * error).isLessThan(width > 4000 ? 0.5 : 3.5);
  }

  @ParameterizedTest
  @CsvSource({
    "4040, false, 0",
    "4040, false, 9",
    "4040, true, 0",
    "4040, true, 9",
    "2020, false, 0",
    "300, false, 0",
    "300, true, 0"
  })
  void halfIsRefusedButAMissingEndMarkerIsNot(int width, boolean progressive, int interval)
      throws IOException {
    ByteString jpeg = jpeg(strip(width), progressive, 2, 2, interval);
    for (int size : new int[] {100, jpeg.size() / 2, jpeg.size() - 50}) {
      assertThatThrownBy(() -> Media.pictureOf(jpeg.substring(0, size)))
          .hasMessageMatching("INVALID_ARGUMENT: the (picture|file) is damaged.*");
    }
    Picture unended = Media.pictureOf(jpeg.substring(0, jpeg.size() - 2));
    Picture followed = Media.pictureOf(bytes(jpeg, jpeg));
    int restart = jpeg.toString(ISO_8859_1).lastIndexOf("\377\320");
    if (interval > 0) {
      assertThatThrownBy(() -> Media.pictureOf(jpeg.substring(0, restart)))
          .hasMessageContaining("ends too soon");
    }
    assertThat(difference(unended.resized(50, 1), followed.resized(50, 1))).isLessThan(2);
    assertThat(followed.pixels()).isEqualTo(Media.pictureOf(jpeg).pixels());
  }

  /** Each row maps the upright picture to the stored one. */
  @ParameterizedTest
  @CsvSource({
    "1, 1, 0, 0, 1", "2, -1, 0, 0, 1", "3, -1, 0, 0, -1", "4, 1, 0, 0, -1",
    "5, 0, 1, 1, 0", "6, 0, -1, 1, 0", "7, 0, -1, -1, 0", "8, 0, 1, -1, 0"
  })
  void everyOrientationComesOutUpright(int orientation, int xx, int yx, int xy, int yy)
      throws IOException {
    BufferedImage upright = scene(96, 64);
    BufferedImage stored = xx == 0 ? scene(64, 96) : scene(96, 64);
    Graphics2D pen = stored.createGraphics();
    pen.transform(
        new AffineTransform(xx, yx, xy, yy, stored.getWidth() / 2.0, stored.getHeight() / 2.0));
    pen.drawImage(upright, -48, -32, null);
    ByteString jpeg =
        with(jpeg(stored, false, 1, 1, 0), 0xffe1, bytes("Exif\0\0", Samples.exif(orientation)));
    assertThat(difference(Media.pictureOf(jpeg), Samples.pictureOf(upright))).isLessThan(3);
    Map<String, AttributeValue> attributes = read(jpeg, Media::attributes);
    assertThat(attributes).containsOnlyKeys("format", "width", "height", "taken");
    assertThat(attributes.get("width").getInteger()).isEqualTo(96);
    assertThat(attributes.get("taken").getText()).isEqualTo(Samples.TAKEN);
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 4040})
  void aProfileIsAppliedAndBrokenNotesAreIgnored(int width) throws IOException {
    ByteString plain = jpeg(scene(width, 64), false, 1, 1, 0);
    ByteString tagged =
        with(plain, 0xffe2, bytes("ICC_PROFILE\0\1\1", Samples.exchangingProfile()));
    assertThat(difference(Media.pictureOf(tagged), Samples.exchanged(Media.pictureOf(plain))))
        .isLessThan(1);
    ByteString broken =
        with(
            with(plain, 0xffe2, bytes("ICC_PROFILE\0\1\1junk")),
            0xffe1,
            bytes("Exif\0\0MM\0*junk"));
    assertThat(Media.pictureOf(broken).pixels()).isEqualTo(Media.pictureOf(plain).pixels());
  }

  @Test
  void cmykMatchesRgb() throws IOException {
    BufferedImage scene = scene(96, 64);
    WritableRaster inks = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, 96, 64, 4, null);
    // Adobe stores inks inverted, so without black they are red, green and blue.
    inks.createWritableChild(0, 0, 96, 64, 0, 0, new int[] {0, 1, 2}).setRect(scene.getRaster());
    inks.setSamples(0, 0, 96, 64, 3, IntStream.generate(() -> 255).limit(96 * 64).toArray());
    ImageWriter writer = Iterators.getLast(ImageIO.getImageWritersByFormatName("jpeg"));
    ByteString.Output bytes = ByteString.newOutput();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(new IIOImage(inks, null, null));
    }
    ByteString cmyk =
        bytes("\377\330", 0xffee_000e, "Adobe\0d\0\0\0\0\0", bytes.toByteString().substring(2));
    assertThat(difference(Media.pictureOf(cmyk), Samples.pictureOf(scene))).isLessThan(8);
  }
}
