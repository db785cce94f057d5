package akin.extractor.keypoint;

import boofcv.alg.interpolate.InterpolatePixelS;
import boofcv.factory.interpolate.FactoryInterpolation;
import boofcv.struct.border.BorderType;
import boofcv.struct.image.GrayF32;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jtransforms.dct.FloatDCT_2D;

/**
 * Describes the surroundings of blobs, whatever their size, angle, handedness, brightness and
 * contrast. For one thread.
 */
final class Patches {
  /*
   * A patch is turned towards its centroid of brightness, as in ORB (Rublee et al., ICCV 2011), and
   * described by its lowest cosine waves. Weighing each by its frequency makes that a comparison of
   * gradients. SIFT's histograms would also bear another viewpoint, which a copy never has, and take
   * five times the space.
   */
  static final int DIMENSION = 24;

  /** Half a patch's side, in sigmas. */
  private static final double RADIUS = 5;

  private static final int SIDE = 16;

  /** Leaves out the mean, and the slope from top to bottom, which turning has taken away. */
  private static final int[] WAVES =
      IntStream.range(1, SIDE * SIDE)
          .filter(wave -> wave != SIDE)
          .boxed()
          .sorted(Comparator.comparingDouble(Patches::frequency))
          .limit(DIMENSION)
          .mapToInt(Integer::intValue)
          .toArray();

  /** Mirroring a patch negates this wave, like all that are odd from top to bottom. */
  private static final int SADDLE = SIDE + 1;

  /** Each sample's say in the centroid. It is round, so that it favours no angle. */
  private static final double[] WINDOW =
      IntStream.range(0, SIDE * SIDE)
          .mapToDouble(i -> Math.pow(offset(i % SIDE), 2) + Math.pow(offset(i / SIDE), 2))
          .map(square -> square > 1 ? 0 : Math.exp(-1.5 * square))
          .toArray();

  private final InterpolatePixelS<GrayF32> level =
      FactoryInterpolation.bilinearPixelS(GrayF32.class, BorderType.EXTENDED);
  private final FloatDCT_2D cosines = new FloatDCT_2D(SIDE, SIDE);
  private final float[] patch = new float[SIDE * SIDE];

  /** Returns a vector of length 1. */
  float[] describe(Blob blob) {
    sample(blob, 0);
    sample(blob, angleOfCentroid());
    cosines.forward(patch, true);
    double[] waves =
        Arrays.stream(WAVES)
            .mapToDouble(wave -> patch[wave] * frequency(wave) * sign(wave))
            .toArray();
    double length = Math.sqrt(Arrays.stream(waves).map(wave -> wave * wave).sum());
    float[] values = new float[DIMENSION];
    for (int i = 0; length > 0 && i < DIMENSION; i++) {
      values[i] = (float) (waves[i] / length);
    }
    return values;
  }

  /** Of a patch and its mirror image, both are described as that whose saddle is positive. */
  private int sign(int wave) {
    return patch[SADDLE] < 0 && wave / SIDE % 2 == 1 ? -1 : 1;
  }

  private double angleOfCentroid() {
    double x = 0;
    double y = 0;
    for (int i = 0; i < patch.length; i++) {
      x += WINDOW[i] * patch[i] * offset(i % SIDE);
      y += WINDOW[i] * patch[i] * offset(i / SIDE);
    }
    return Math.atan2(y, x);
  }

  private void sample(Blob blob, double angle) {
    level.setImage(blob.level());
    double cos = RADIUS * blob.sigma() * Math.cos(angle);
    double sin = RADIUS * blob.sigma() * Math.sin(angle);
    for (int i = 0; i < patch.length; i++) {
      double u = offset(i % SIDE);
      double v = offset(i / SIDE);
      patch[i] =
          level.get((float) (blob.x() + u * cos - v * sin), (float) (blob.y() + u * sin + v * cos));
    }
  }

  /** Returns where a row or column lies, between -1 and 1. */
  private static double offset(int sample) {
    return (2 * sample + 1.0) / SIDE - 1;
  }

  private static double frequency(int wave) {
    int across = wave % SIDE;
    int down = wave / SIDE;
    return Math.sqrt(across * across + down * down);
  }
}
