package akin.extractor.model;

import static akin.extractor.model.ModelChecks.assertDirection;
import static akin.extractor.model.ModelChecks.assertRefused;
import static akin.extractor.model.ModelChecks.embed;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.common.Limits;
import akin.extractor.media.Picture;
import akin.extractor.text.Texts;
import akin.extractor.text.Words;
import akin.v1.FeatureValue;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodersTest extends ToyFolder {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{'pooling_mode_mean_tokens': true, 'pooling_mode_cls_token': false} | 2 | 6",
        "{'pooling_mode_cls_token': true} | 3 | 0",
        "{'pooling_mode_max_tokens': true} | 3 | 4",
        "{'pooling_mode': 'lasttoken'} | -1 | 2"
      })
  void poolsAsTheFilesSay(String pooling, float x, float y) throws IOException {
    Toys.write(Toys.sentences(folder.resolve("toy"), Toys.TABLE), Layout.POOLING, pooling);
    assertDirection(embed(models.named("toy"), "a b c"), 1e-6f, x, y);
  }

  @Test
  void readsPastTheModelsWindow() throws IOException {
    Toys.sentences(folder.resolve("toy"), Toys.TABLE);
    assertDirection(embed(models.named("toy"), "a ".repeat(16) + "b ".repeat(40)), 1e-6f, 16, 40);
  }

  @Test
  void queriesAndPassagesGetTheirPrompts() throws IOException {
    Toys.write(
        Toys.sentences(folder.resolve("toy"), Toys.TABLE),
        Layout.PROMPTS,
        "{'prompts': {'query': 'b ', 'document': 'c '}}");
    assertDirection(embed(models.named("toy"), "a"), 1e-6f, 3, 4);
    assertDirection(Texts.with("a", models.named("toy")::describe).getFirst(), 1e-6f, 2, 2);
  }

  @Test
  void aLongBookFitsInAnItemAndIsCoveredToItsEnd() throws IOException {
    float[] table = new float[4 * 768];
    table[0] = 1;
    table[768 + 1] = 1;
    Toys.sentences(folder.resolve("toy"), table);
    String book = Texts.book(700) + " a";
    List<FeatureValue> parts = Texts.with(book, models.named("toy")::describe);
    assertThat(parts.getLast().getVector().getValues(1)).isPositive();
    assertThat(
            Stream.concat(parts.stream(), Texts.with(book, new Words()::describe).stream())
                .mapToInt(part -> part.getSerializedSize() + 8)
                .sum())
        .isBetween(Limits.ITEM_BYTES * 9 / 10, Limits.ITEM_BYTES - (32 << 10));
    assertThat(Texts.with(book, models.named("toy")::example).getPartsList())
        .hasSize(32)
        .isSubsetOf(parts);
  }

  @Test
  void aVideoHasFramesWithTheirTimes() throws IOException {
    Toys.pictures(folder.resolve("toy"), "{'size': 8}");
    // Fifty seconds of black, then as many of white, at two frames a second.
    String grey = "\u0080".repeat(128);
    byte[] video =
        ("YUV4MPEG2 W16 H16 F2:1 C420\n"
                + ("FRAME\n" + "\u0010".repeat(256) + grey).repeat(100)
                + ("FRAME\n" + "\u00eb".repeat(256) + grey).repeat(100))
            .getBytes(ISO_8859_1);
    List<FeatureValue> parts = Texts.with(video, models.named("toy")::describe);
    assertThat(parts).hasSize(128);
    assertThat(parts.getLast().getLocator().getSeconds()).isGreaterThan(98);
    for (FeatureValue part : parts) {
      float level = part.getLocator().getSeconds() < 50 ? -1 : 1;
      assertDirection(part, 0.01f, level, level, level);
    }
    assertThat(Texts.with(video, models.named("toy")::example).getPartsList())
        .hasSize(16)
        .isSubsetOf(parts);
    assertThat(Texts.with("Words.", models.named("toy")::describe)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "1, 512", "512, 1", "300, 200"})
  void aPictureOfAnyShapeKeepsItsColour(int width, int height) throws IOException {
    Toys.write(
        folder,
        Layout.PREPROCESSOR,
        """
        {'size': {'shortest_edge': 40}, 'crop_size': {'width': 32, 'height': 30}, 'resample': 3,
         'image_mean': [0, 0.2, 1], 'image_std': [1, 0.5, 0.25]}
        """);
    int[] pixels = new int[width * height];
    Arrays.fill(pixels, 0xffff6600);
    float[] expected = new float[3 * 960];
    Arrays.fill(expected, 0, 960, 1);
    Arrays.fill(expected, 960, 1920, 0.4f);
    Arrays.fill(expected, 1920, 2880, -4);
    assertThat(
            new Preprocessor(Config.read(folder, Layout.PREPROCESSOR))
                .planes(new Picture(width, height, pixels)))
        .containsExactly(expected, within(1e-6f));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{}", "{'size': 99999}", "{'size': 'big'}", "{'size': 8, 'crop_size': 9}"})
  void refusesABadSize(String preprocessor) throws IOException {
    Toys.pictures(folder.resolve("toy"), preprocessor);
    assertRefused(models, "toy", Layout.PREPROCESSOR);
  }
}
