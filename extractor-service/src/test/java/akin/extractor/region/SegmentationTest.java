package akin.extractor.region;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.extractor.media.Picture;
import akin.v1.Box;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

final class SegmentationTest {
  @ParameterizedTest
  @CsvSource({"1, 1", "1, 512", "512, 1", "2, 3", "500, 5", "160, 160", "512, 300"})
  void aFewRegionsCoverAnyPictureOnce(int width, int height) {
    Random random = new Random(1);
    int[] tiles = random.ints(97).toArray();
    for (IntBinaryOperator color :
        List.<IntBinaryOperator>of(
            (_, _) -> 0,
            (_, _) -> random.nextInt(),
            (x, y) -> tiles[(x / 20 + 31 * (y / 20)) % tiles.length],
            (x, y) -> x % 5 < 4 && y % 5 < 4 ? 0xffffff : 0)) {
      Segmentation cut = Segmentation.of(picture(width, height, color));
      assertThat(cut.regions()).hasSizeBetween(1, 10);
      assertThat(
              cut.regions().stream()
                  .flatMapToInt(region -> Arrays.stream(region.pixels))
                  .sorted()
                  .toArray())
          .isEqualTo(IntStream.range(0, cut.picture().pixels().length).toArray());
      assertThat(cut.fitting(Box.newBuilder().setX(1).setY(1).build()).pixels)
          .endsWith(cut.picture().pixels().length - 1);
    }
  }

  @Test
  void aFadingSkyAndRoughGrassStayWholeAndASmallSunIsKept() {
    Random random = new Random(2);
    Picture landscape =
        picture(
            400,
            300,
            (x, y) ->
                Math.hypot(x - 90, y - 60) < 20
                    ? 0xffe040
                    : y < 180
                        ? 0x2858c0 + 0x010100 * (y / 2)
                        : 0x305010 + 0x010101 * random.nextInt(60));
    assertThat(Segmentation.of(landscape).regions().stream().mapToDouble(Region::area).toArray())
        .containsExactly(new double[] {0.59, 0.4, 0.01}, within(0.004));
  }

  @ParameterizedTest
  @EnumSource
  void aFamilysPureColourBelongsToIt(Family family) {
    assertThat(
            Codebook.byFamily(Codebook.shares(family.colors().toArray(), 0))[
                Codebook.FAMILIES.indexOf(family)])
        .isOne();
  }

  private static Picture picture(int width, int height, IntBinaryOperator color) {
    int[] pixels = new int[width * height];
    Arrays.setAll(pixels, i -> 0xff000000 | color.applyAsInt(i % width, i / width));
    return new Picture(width, height, pixels);
  }
}
