package akin.extractor.media;

import static akin.extractor.media.Samples.bytes;
import static akin.extractor.media.Samples.difference;
import static akin.extractor.media.Samples.encode;
import static akin.extractor.media.Samples.ffmpeg;
import static akin.extractor.media.Samples.read;
import static akin.extractor.media.Samples.scene;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.v1.AttributeValue;
import com.google.protobuf.ByteString;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FramesTest {
  /** Makes a clip that brightens evenly from black to white, so that a frame tells its time. */
  private static ByteString fade(double seconds, int rate, String output) throws IOException {
    return ffmpeg(
        "-f lavfi -i color=white:s=32x16:r=%d:d=%s,format=rgb24,fade=in:d=%s %s"
            .formatted(rate, seconds, seconds, output));
  }

  private static List<Frame> frames(ByteString file) {
    return read(file, media -> List.copyOf(media.frames()));
  }

  @ParameterizedTest
  @CsvSource({
    "20, 10, 40, VIDEO, mp4, -c:v mpeg4 -q 1 -bf 2 -f mp4",
    "20, 10, 40, VIDEO, mpegts, -c:v mpeg2video -q 1 -f mpegts",
    "20, 10, 40, VIDEO, matroska, -c:v libvpx -live 1 -f webm",
    "1, 25, 8, VIDEO, avi, -c:v mjpeg -f avi",
    "3, 1, 3, VIDEO, mov, -c:v png -f mov",
    "7200, 1, 512, VIDEO, mp4, -c:v mpeg4 -q 1 -g 5 -f mp4",
    "600, 2, 512, VIDEO, mp4, -c:v mpeg4 -q 1 -g 600 -f mp4",
    "6, 5, 12, PICTURE, gif, -pix_fmt gray -f gif",
    "6, 5, 12, PICTURE, png, -f apng",
    "6, 5, 12, PICTURE, webp, -c:v libwebp_anim -f webp",
    "6, 5, 12, PICTURE, avif, -c:v libaom-av1 -cpu-used 8 -f avif"
  })
  void framesSpanTheClipAndKnowTheirTimes(
      int seconds, int rate, int count, Media.Kind kind, String format, String output)
      throws IOException {
    try (Content content = Content.of(fade(seconds, rate, output))) {
      Media media = new Media(content);
      assertThat(media.kind()).isEqualTo(kind);
      assertThat(media.format()).isEqualTo(format);
      assertThat(media.frames()).hasSize(count);
      for (int i = 0; i < count; i++) {
        Frame frame = media.frames().get(i);
        assertThat(frame.seconds() * count / seconds).isBetween(i - 0.01, i + 1.0);
        assertThat((double) frame.picture().grey()[0])
            .isCloseTo(frame.seconds() / seconds, within(0.02));
      }
    }
  }

  @Test
  void framesThatCrowdTogetherStillGiveEight() {
    Timeline timeline =
        new Timeline(IntStream.range(0, 20).mapToDouble(i -> i / 100.0).toArray(), 30);
    assertThat(IntStream.range(0, 20).filter(timeline::takes))
        .hasSize(8)
        .startsWith(0)
        .endsWith(18);
  }

  @Test
  void aVideoIsTurnedAndStretchedAsItShows() throws IOException {
    ByteString stored =
        ffmpeg(
            encode(scene(600, 300), "png"),
            "-i pipe: -vf transpose=clock,scale=150:600,setsar=2 -c:v mpeg4 -q 1 -f mp4");
    ByteString turned = ffmpeg(stored, "-display_rotation 90 -i fd: -c copy -f mp4");
    Picture frame = frames(turned).getFirst().picture();
    assertThat(frame.width()).isEqualTo(256);
    assertThat(difference(frame, Samples.pictureOf(scene(600, 300)))).isLessThan(5);
    Map<String, AttributeValue> attributes = read(turned, Media::attributes);
    assertThat(attributes.get("width").getInteger()).isEqualTo(600);
    assertThat(attributes.get("height").getInteger()).isEqualTo(300);
  }

  @Test
  void aThumbnailIsNoBlackOpening() throws IOException {
    ByteString clip =
        ffmpeg("-f lavfi -i testsrc2=s=64x48:r=5:d=10,fade=in:st=7.5:d=0.1 -c:v mpeg4 -f mp4");
    float[] grey = Media.pictureOf(read(clip, Media::thumbnail)).resized(1, 1).grey();
    assertThat(grey[0]).isGreaterThan(0.2f);
    assertThat(read(clip, Media::attributes).get("seconds").getNumber()).isEqualTo(10);
  }

  @Test
  void thePatchesOfAWebpMakeTheSameFramesAsAnApng() throws IOException {
    String moving =
        "-f lavfi -i color=black@0:s=64x48:r=2:d=4,format=rgba[b];testsrc2=s=16x16:r=2:d=4[f];[b][f]overlay=x=10*t:y=6*t:format=rgb ";
    List<Frame> webp = frames(ffmpeg(moving + "-c:v libwebp_anim -lossless 1 -f webp"));
    List<Frame> apng = frames(ffmpeg(moving + "-f apng"));
    assertThat(webp)
        .hasSize(8)
        .zipSatisfy(
            apng,
            (one, other) -> assertThat(one.picture().pixels()).isEqualTo(other.picture().pixels()));
  }

  @Test
  void thePagesOfATiffAreFramesButItsPreviewIsNot() throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
    ByteString.Output bytes = ByteString.newOutput();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.prepareWriteSequence(null);
      for (int width : new int[] {100, 110, 10, 120}) {
        writer.writeToSequence(new IIOImage(scene(width, 50), null, null), null);
      }
      writer.endWriteSequence();
    }
    assertThat(frames(bytes.toByteString()))
        .extracting(frame -> frame.picture().width())
        .containsExactly(100, 110, 120);
  }
}
