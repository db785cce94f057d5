package akin.extractor.keypoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.extractor.media.Picture;
import akin.v1.Box;
import akin.v1.FeatureValue;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeypointsTest {
  private final Keypoints keypoints = new Keypoints();
  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @CsvSource({"1, 1", "1, 512", "512, 1", "2, 2", "512, 11", "40, 30", "384, 256", "512, 512"})
  void givesUnitVectorsInSquareBoxesAtAnySize(int width, int height) {
    assertThat(describe(width, height, (_, _) -> 0)).isEmpty();
    assertThat(describe(width, height, (_, _) -> 255)).isEmpty();
    List<FeatureValue> parts = describe(width, height, (_, _) -> random.nextInt(256));
    assertThat(parts.size()).isBetween(Math.min(width, height) > 2 ? 20 : 0, 512);
    for (FeatureValue part : parts) {
      Box box = part.getLocator().getBox();
      assertThat(
              List.of(
                  box.getX(),
                  box.getY(),
                  box.getX() + box.getWidth(),
                  box.getY() + box.getHeight()))
          .allMatch(edge -> edge >= 0 && edge <= 1);
      assertThat(box.getWidth() * width / (box.getHeight() * height)).isCloseTo(1, within(0.02f));
      assertThat(part.getVector().getValuesList().stream().mapToDouble(v -> v * v).sum())
          .isCloseTo(1, within(1e-5));
    }
  }

  @ParameterizedTest
  @CsvSource({"2.5", "4", "7", "13"})
  void aBoxFollowsASpotsPlaceAndSize(double sigma) {
    Box box =
        describe(384, 256, (x, y) -> spot(x - 200.3, y - 120.6, sigma))
            .getFirst()
            .getLocator()
            .getBox();
    assertThat(384.0 * (box.getX() + box.getWidth() / 2)).isCloseTo(200.8, within(0.3));
    assertThat(256.0 * (box.getY() + box.getHeight() / 2)).isCloseTo(121.1, within(0.3));
    assertThat(384 * box.getWidth() / sigma).isBetween(5.0, 6.0);
  }

  @Test
  void aFaintHalfKeepsItsShareBesideAStrongOne() {
    List<FeatureValue> parts =
        describe(384, 256, (x, y) -> 128 + (int) ((x < 192 ? 127 : 4) * chequer(x, y)));
    assertThat(parts.size()).isEqualTo(512);
    assertThat(
            parts.subList(0, 96).stream().filter(part -> part.getLocator().getBox().getX() > 0.5))
        .hasSizeGreaterThan(32);
  }

  private static double chequer(int x, int y) {
    return Math.sin(x / 2.7) * Math.sin(y / 2.7);
  }

  private static int spot(double x, double y, double sigma) {
    return (int) Math.round(255 * Math.exp(-(x * x + y * y) / (2 * sigma * sigma)));
  }

  private List<FeatureValue> describe(int width, int height, IntBinaryOperator grey) {
    int[] pixels = new int[width * height];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = 0xff000000 | 0x010101 * grey.applyAsInt(i % width, i / width);
    }
    return keypoints.describe(new Picture(width, height, pixels));
  }
}
