package akin.extractor.texture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.extractor.descriptor.PictureDescriptor;
import akin.extractor.media.Picture;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextureTest {
  private static final int SIDE = 96;
  private static final int MIDDLE = SIDE * SIDE / 2 + SIDE / 2;

  /** Takes the grey at each x and y, from 0 to 255. */
  private static Picture picture(DoubleBinaryOperator grey) {
    int[] pixels = new int[SIDE * SIDE];
    Arrays.setAll(
        pixels, i -> 0x010101 * (int) grey.applyAsDouble(i % SIDE, Math.floorDiv(i, SIDE)));
    return new Picture(SIDE, SIDE, pixels);
  }

  private static Picture stripes(double wavelength, double degrees, double amplitude) {
    double across = 2 * Math.PI / wavelength * Math.cos(Math.toRadians(degrees));
    double down = 2 * Math.PI / wavelength * Math.sin(Math.toRadians(degrees));
    return picture((x, y) -> 128 + amplitude * Math.cos(across * x + down * y));
  }

  private static Picture noise(int grain) {
    int[] greys = new Random(grain).ints(SIDE * SIDE, 0, 200).toArray();
    return picture((x, y) -> greys[(int) y / grain * SIDE + (int) x / grain]);
  }

  @Test
  void aFilterIsAConvolutionInWhichTheBorderRepeats() {
    float[] taps = {0, 1, 10, 100};
    float[] values = {1, 2, 4};
    assertThat(new Plane(3, 1, values).across(Kernel.even(taps))[0].values)
        .containsExactly(553, 555, 556);
    assertThat(new Plane(1, 3, values).down(Kernel.odd(taps))[0].values)
        .containsExactly(331, 333, 332);
  }

  @Test
  void stripesExciteTheGaborFilterOfTheirScaleAndOrientationMost() {
    int count = GaborBank.ORIENTATIONS;
    for (int filter = 0; filter < GaborBank.SCALES * count; filter++) {
      GaborBank bank = GaborBank.of(stripes(3 << (filter / count), 30 * (filter % count), 100));
      assertThat(
              IntStream.range(0, GaborBank.SCALES * count)
                  .boxed()
                  .max(Comparator.comparingDouble(i -> bank.energy(i / count, i % count)[MIDDLE])))
          .contains(filter);
    }
  }

  @Test
  void edgesRunAsTheStripesDo() {
    for (int direction = 0; direction < Edges.DIRECTIONS; direction++) {
      Edges edges = Edges.of(stripes(8, 22.5 * direction, 100));
      assertThat(edges.direction[MIDDLE]).isEqualTo((byte) direction);
      assertThat(edges.straightness[MIDDLE]).isEqualTo((byte) 2);
      assertThat(edges.strength[MIDDLE]).isEqualTo((byte) 5);
    }
  }

  @Test
  void eachTamuraMeasureFollowsItsQuality() {
    Tamura tamura = new Tamura();
    assertThat(Stream.of(1, 4, 16).map(grain -> tamura.describe(noise(grain))[0]).toList())
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(tamura.describe(picture((x, _) -> x % 2 * 255))[1]).isCloseTo(1, within(1e-4f));
    assertThat(tamura.describe(picture((x, _) -> x % 2 * 51))[1]).isCloseTo(0.2f, within(1e-4f));
    assertThat(tamura.describe(stripes(8, 45, 100))[2]).isGreaterThan(0.9f);
    assertThat(tamura.describe(noise(1))[2]).isLessThan(0.1f);
    assertThat(tamura.describe(picture((_, _) -> 90)))
        .containsExactly(new float[] {1, 0, 0}, within(1e-4f));
  }

  @Test
  void patternsAndPhasesIgnoreBrightness() {
    Picture dark = noise(2);
    Picture light = picture((x, y) -> (dark.pixels()[(int) (y * SIDE + x)] & 0xff) + 50);
    for (PictureDescriptor descriptor :
        List.of(
            new LocalBinaryPatterns(),
            new CompletedPatterns(),
            new JointPatterns(),
            LocalPhases.fine(),
            LocalPhases.coarse())) {
      assertThat(descriptor.describe(light))
          .containsExactly(descriptor.describe(dark), within(0.02f));
    }
  }

  @Test
  void theEdgeHistogramIgnoresMirroring() {
    Picture plain = noise(5);
    Picture mirrored = picture((x, y) -> plain.pixels()[(int) (y * SIDE + SIDE - 1 - x)] & 0xff);
    assertThat(new EdgeHistogram().describe(mirrored))
        .containsExactly(new EdgeHistogram().describe(plain), within(0.002f));
  }
}
