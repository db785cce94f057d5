package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.v1.CreateCollectionRequest;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.Query;
import com.google.protobuf.ByteString;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import org.bytedeco.javacpp.Loader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stills and excerpts find their clip and their time. */
final class VideoSearchTest extends OneServer {
  private static final String CLIPS = "clips";
  private static final int RATE = 5;

  /** Each film is black until then. */
  private static final double OPENING = 4;

  private Path folder;

  @BeforeAll
  void addClips(@TempDir Path temporary) throws Exception {
    folder = temporary;
    api.client
        .collections()
        .createCollection(
            CreateCollectionRequest.newBuilder().setName(CLIPS).setPreset("video").build());
    api.upsert(
        CLIPS,
        List.of(
            item("1", clip("mp4", 12, seconds -> film(1, seconds, 160))),
            item("2", clip("avi", 12, seconds -> film(2, seconds, 160))),
            item("3", clip("gif", 8, seconds -> film(3, seconds, 160))),
            item("black", clip("mp4", 3, _ -> film(0, 0, 160)))));
  }

  @ParameterizedTest
  @CsvSource({"1, 4.6", "1, 11.7", "2, 5.3", "2, 9.1", "3, 6.9"})
  void aStillOfAnotherSizeFindsItsClipAndTime(int seed, double seconds) throws Exception {
    assertFound(film(seed, seconds, 400).as("jpeg"), seed, seconds, 0.6);
  }

  @ParameterizedTest
  @CsvSource({"0, 90", "150, 0"})
  void blackBarsDoNotMatter(int left, int top) throws Exception {
    Scene screen = new Scene(400 + 2 * left, 300 + 2 * top, 0);
    screen.image.createGraphics().drawImage(film(2, 7, 400).image, left, top, null);
    assertFound(screen.as("jpeg"), 2, 7, 0.6);
  }

  @Test
  void anExcerptFindsATimeWithinItself() throws Exception {
    assertFound(clip("avi", 2, seconds -> film(1, 8 + seconds, 96)), 1, 9, 1.3);
  }

  @Test
  void openingOnBlackMakesNoClipsNear() throws Exception {
    List<Hit> hits = search(clip("mp4", 5, seconds -> film(4, seconds, 160)));
    assertThat(hits).hasSize(4).allMatch(hit -> hit.getDistance() > 0.7);
  }

  @Test
  void onlyTheBlackClipIsNearABlackStill() throws Exception {
    List<Hit> hits = search(film(0, 0, 400).as("png"));
    assertThat(hits)
        .filteredOn(hit -> hit.getDistance() < 0.5)
        .map(Hit::getId)
        .containsExactly("black");
  }

  private void assertFound(ByteString example, int seed, double seconds, double slack)
      throws Exception {
    List<Hit> hits = search(example);
    assertThat(hits.getFirst().getId()).isEqualTo("" + seed);
    assertThat(hits.getFirst().getLocator().getSeconds()).isCloseTo(seconds, within(slack));
    assertThat(hits.getFirst().getDistance()).isLessThan(hits.get(1).getDistance() / 3);
  }

  private List<Hit> search(ByteString example) throws Exception {
    return api.nearest(CLIPS, Query.newBuilder().setMedia(example).build(), 10);
  }

  private static Item item(String id, ByteString media) {
    return Item.newBuilder().setId(id).setMedia(media).build();
  }

  /** Returns a moment of a film of drifting discs. */
  private static Scene film(int seed, double seconds, int width) {
    if (seconds < OPENING) {
      return new Scene(width, width * 3 / 4, 0);
    }
    Random random = new Random(seed);
    Scene scene = new Scene(width, width * 3 / 4, 0x808080);
    for (int disc = 0; disc < 12; disc++) {
      scene.disc(
          random.nextInt(1 << 24),
          random.nextDouble() + (seconds - 8) * random.nextDouble(-0.04, 0.04),
          random.nextDouble() + (seconds - 8) * random.nextDouble(-0.04, 0.04),
          0.15);
    }
    return scene;
  }

  private ByteString clip(String format, int seconds, DoubleFunction<Scene> film) throws Exception {
    Path file = Files.createTempFile(folder, "clip", "." + format);
    Process ffmpeg =
        new ProcessBuilder(
                Loader.load(org.bytedeco.ffmpeg.ffmpeg.class),
                "-v",
                "error",
                "-y",
                "-f",
                "image2pipe",
                "-c:v",
                "bmp",
                "-framerate",
                "" + RATE,
                "-i",
                "pipe:0",
                file.toString())
            .redirectErrorStream(true)
            .start();
    try (OutputStream frames = ffmpeg.getOutputStream()) {
      for (int frame = 0; frame < seconds * RATE; frame++) {
        film.apply((double) frame / RATE).as("bmp").writeTo(frames);
      }
    }
    String log = ffmpeg.inputReader().readAllAsString();
    assertThat(ffmpeg.waitFor()).as(log).isZero();
    return ByteString.copyFrom(Files.readAllBytes(file));
  }
}
