package akin.extractor.shape;

import static akin.extractor.descriptor.GlobalDescriptor.schema;

import akin.v1.FeatureValue;
import boofcv.struct.image.GrayU8;
import com.google.common.math.Stats;
import java.util.Arrays;
import java.util.List;

/**
 * MPEG-7's region shape, the angular radial transform (Kim and Kim, 1999): the sizes of the
 * figure's waves round its centre and outwards. It sees holes and all pieces. The standard's disc
 * ends at the farthest pixel; ours follows the mean radius, so that a speck changes nothing.
 */
public final class AngularRadial extends ShapeDescriptor {
  private static final int ANGULAR = 12;
  private static final int RADIAL = 4;

  /** The disc's radius, in units of the figure's. */
  private static final double REACH = 2;

  /** Roots let the weaker waves count. This keeps them from magnifying the steps of pixels. */
  private static final double NOISE = 0.005;

  private static final int RINGS = 48;
  private static final double[] COSINES = new double[Harmonics.POINTS];
  private static final double[] SINES = new double[Harmonics.POINTS];
  private static final double[][] WAVES = new double[RADIAL][RINGS];

  static {
    Arrays.setAll(COSINES, ray -> StrictMath.cos(2 * Math.PI * ray / Harmonics.POINTS));
    Arrays.setAll(SINES, ray -> StrictMath.sin(2 * Math.PI * ray / Harmonics.POINTS));
    for (int order = 0; order < RADIAL; order++) {
      for (int ring = 0; ring < RINGS; ring++) {
        double radius = (ring + 0.5) / RINGS;
        WAVES[order][ring] = radius * StrictMath.cos(Math.PI * order * radius);
      }
    }
  }

  public AngularRadial() {
    super(schema("angular-radial-transform", 1, "mass", ANGULAR * RADIAL, "l1").setScale(5));
  }

  @Override
  List<FeatureValue> parts(Figure figure) {
    double[][] rays = rays(figure.mask(), figure.moments());
    double mass = Math.max(Double.MIN_NORMAL, Stats.meanOf(rays[0]));
    return List.of(
        part(
            Arrays.stream(rays)
                .flatMapToDouble(sums -> Harmonics.sizes(ray -> sums[ray] / mass, ANGULAR))
                .map(size -> Math.sqrt(NOISE + size))
                .toArray()));
  }

  /** Returns the sum of each radial wave over the figure, along each ray from its centre. */
  private static double[][] rays(GrayU8 mask, Moments moments) {
    double centreX = moments.centreX();
    double centreY = moments.centreY();
    double step = REACH * moments.radius() / RINGS;
    double[][] sums = new double[RADIAL][Harmonics.POINTS];
    for (int ray = 0; ray < Harmonics.POINTS; ray++) {
      for (int ring = 0; ring < RINGS; ring++) {
        int x = (int) Math.floor(centreX + (ring + 0.5) * step * COSINES[ray]);
        int y = (int) Math.floor(centreY + (ring + 0.5) * step * SINES[ray]);
        if (mask.isInBounds(x, y) && mask.unsafe_get(x, y) != 0) {
          for (int order = 0; order < RADIAL; order++) {
            sums[order][ray] += WAVES[order][ring];
          }
        }
      }
    }
    return sums;
  }
}
