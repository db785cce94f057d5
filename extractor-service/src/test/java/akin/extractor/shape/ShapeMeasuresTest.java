package akin.extractor.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.extractor.media.Picture;
import com.google.common.primitives.Floats;
import java.awt.Polygon;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Holds the measures to what geometry says of simple shapes. */
class ShapeMeasuresTest {
  private static final int SIDE = 400;

  @Test
  void aDiscIsRoundByEveryMeasure() {
    Figure disc = figure(new Ellipse2D.Double(10, 10, 380, 380));
    assertThat(vector(new GeometricMoments(), disc))
        .containsExactly(new float[] {1, 1, 1, 1, 1, 1}, within(0.01f));
    assertThat(FourierShape.of(disc.silhouette(), 8)).containsExactly(new float[8], within(0.005f));
  }

  @Test
  void anOblongHasItsKnownMeasures() {
    // With sides of 2 and 1, the area is 2, the perimeter 6 and the squared radius 5 / 12.
    float disc = (float) Math.sqrt(2 / Math.PI);
    float[] expected = {
      1,
      disc / (float) Math.hypot(1, 0.5),
      disc * (float) Math.PI / 3,
      0.5f,
      1,
      disc / (float) Math.sqrt(5 / 6.0)
    };
    assertThat(vector(new GeometricMoments(), figure(new Rectangle(10, 10, 360, 180))))
        .containsExactly(expected, within(0.01f));
  }

  @Test
  void momentsAreThoseOfARightTriangle() {
    Moments moments =
        figure(new Polygon(new int[] {10, 390, 10}, new int[] {10, 10, 390}, 3)).moments();
    // With legs of 1, the radius is 1 / 3.
    assertThat(moments.normalised(1, 1)).isCloseTo(-9 / 36.0, within(1e-3));
    assertThat(moments.normalised(3, 0)).isCloseTo(27 / 135.0, within(1e-3));
    assertThat(moments.normalised(1, 2)).isCloseTo(-27 / 270.0, within(1e-3));
  }

  @Test
  void anInnerPathGoesRoundABay() {
    // A U, whose tips at corners 1 and 4 are 1 apart across a bay that is 2 deep.
    float[][] lengths =
        InnerPaths.lengths(
            new Outline(
                new double[] {0, 1, 1, 2, 2, 3, 3, 0}, new double[] {0, 0, 2, 2, 0, 0, 3, 3}));
    assertThat(lengths[1][4]).isEqualTo(5);
    assertThat(lengths[0][5]).isCloseTo(1 + 2 * (float) Math.sqrt(5), within(1e-5f));
    assertThat(lengths[0][2]).isCloseTo((float) Math.sqrt(5), within(1e-5f));
  }

  @Test
  void theSilhouetteOfAMaskIsItsLargestPiece() {
    boolean[] mask = new boolean[60 * 40];
    mask[0] = true;
    for (int y = 10; y < 40; y++) {
      Arrays.fill(mask, y * 60 + 30, y * 60 + 60, true);
    }
    Outline outline = Silhouette.of(mask, 60, 40).outline(64);
    assertThat(outline.area()).isCloseTo(29 * 29, within(15.0));
    for (int i = 0; i < outline.size(); i++) {
      assertThat(outline.distance(i, i + 1)).isCloseTo(outline.step(), within(0.15));
    }
  }

  private static float[] vector(ShapeDescriptor descriptor, Figure figure) {
    return Floats.toArray(descriptor.parts(figure).getFirst().getVector().getValuesList());
  }

  private static Figure figure(Shape shape) {
    int[] pixels = new int[SIDE * SIDE];
    Arrays.setAll(pixels, i -> shape.contains(i % SIDE, Math.floorDiv(i, SIDE)) ? -1 : 0xff000000);
    return Figure.in(new Picture(SIDE, SIDE, pixels));
  }
}
