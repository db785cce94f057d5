package akin.extractor.media;

import static akin.extractor.media.Samples.encode;
import static akin.extractor.media.Samples.ffmpeg;
import static akin.extractor.media.Samples.read;
import static akin.extractor.media.Samples.scene;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Floats;
import com.google.protobuf.ByteString;
import io.grpc.Context;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListenTest {
  private static final String TONE = "-f lavfi -i aevalsrc=0.9*sin(880*PI*t):c=stereo:d=0.5:s=";

  private static float[] samples(ByteString file) {
    List<float[]> blocks = new ArrayList<>();
    try (Content content = Content.of(file)) {
      new Media(content).listen(blocks::add);
    }
    return Floats.concat(blocks.toArray(float[][]::new));
  }

  @ParameterizedTest
  @CsvSource({"44100, pcm_s16le", "48000, pcm_s24le", "44100, pcm_f32le"})
  void everyWavGivesTheSameSamples(int rate, String codec) throws IOException {
    float[] samples = samples(ffmpeg(TONE + rate + " -c:a " + codec + " -f wav"));
    assertThat(samples).hasSize(Media.SAMPLE_RATE / 2);
    for (int i = 100; i < samples.length - 100; i++) {
      assertThat((double) samples[i])
          .isCloseTo(0.9 * Math.sin(880 * Math.PI * i / Media.SAMPLE_RATE), within(0.002));
    }
  }

  @Test
  void samplesOutOfRangeAreBroughtIn() throws IOException {
    float[] samples =
        samples(ffmpeg("-f lavfi -i aevalsrc=5/(n-1)*n/n:d=0.1:s=16000 -c:a pcm_f32le -f wav"));
    assertThat(samples).startsWith(0, 1, 1);
  }

  @Test
  void coverArtMakesNoVideo() throws IOException {
    ByteString mp3 =
        ffmpeg(
            encode(scene(64, 64), "jpeg"), TONE + "44100 -i pipe: -map 0 -map 1 -c:v copy -f mp3");
    assertThat(read(mp3, Media::kind)).isEqualTo(Media.Kind.SOUND);
    assertThat(read(mp3, Media::frames)).isEmpty();
    assertThat(read(mp3, Media::attributes)).containsOnlyKeys("format", "seconds");
  }

  @Test
  void theSoundOfAVideoKeepsItsTime() throws IOException {
    String picture = "-f lavfi -i color=s=16x16:r=5:d=3 ";
    float[] late =
        samples(
            ffmpeg(picture + "-itsoffset 2 " + TONE + "16000 -c:v mpeg4 -c:a flac -f matroska"));
    assertThat(Arrays.copyOf(late, 2 * Media.SAMPLE_RATE)).containsOnly(0);
    assertThat(late).hasSize(5 * Media.SAMPLE_RATE / 2);
    assertThat(samples(ffmpeg(picture + "-c:v mpeg4 -f matroska"))).isEmpty();
  }

  @Test
  void aDayIsTheLimit() throws IOException {
    ByteString slow = ffmpeg("-f lavfi -i anullsrc=r=1:cl=mono -t 90000 -f wav");
    assertThatThrownBy(() -> samples(slow)).hasMessageContaining("over 24 hours");
  }

  @Test
  void cancellingEndsTheDecoder() throws IOException {
    ByteString hour = ffmpeg("-f lavfi -i anullsrc=r=100:cl=mono -t 3600 -f wav");
    AtomicInteger blocks = new AtomicInteger();
    try (Context.CancellableContext call = Context.current().withCancellation();
        Content content = Content.of(hour)) {
      Consumer<float[]> cancelling =
          _ -> {
            blocks.incrementAndGet();
            call.cancel(null);
          };
      assertThatThrownBy(() -> call.run(() -> new Media(content).listen(cancelling)))
          .hasMessageStartingWith("CANCELLED");
    }
    assertThat(blocks).hasValueLessThan(100);
  }
}
