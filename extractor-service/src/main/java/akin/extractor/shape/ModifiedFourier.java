package akin.extractor.shape;

import static akin.extractor.descriptor.GlobalDescriptor.schema;

import akin.v1.FeatureValue;
import com.google.common.math.Stats;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.Complex_F64;

/**
 * MARS's modified Fourier descriptor (Rui, She and Huang, 1996). The paper compares two contours by
 * how much the ratios of their harmonics' sizes vary, and the shifts of their phases. To get a
 * Euclidean distance, we store centred logarithms of the sizes, and sums of phases in which turn
 * and start cancel.
 */
public final class ModifiedFourier extends ShapeDescriptor {
  private static final int SIZES = 24;
  private static final int PHASES = 8;

  /** Harmonics below this share of the radius are mostly noise, which a logarithm would magnify. */
  private static final double FLOOR = 0.02;

  private static final double PHASE_WEIGHT = 10;

  public ModifiedFourier() {
    super(schema("modified-fourier", 1, "fourier", SIZES + PHASES, "l2").setScale(3.7));
  }

  @Override
  List<FeatureValue> parts(Figure figure) {
    float[] sizes = FourierShape.of(figure.silhouette(), SIZES);
    double[] logs = new double[SIZES];
    Arrays.setAll(logs, i -> StrictMath.log(FLOOR + sizes[i]));
    double mean = Stats.meanOf(logs);
    Harmonics harmonics = Harmonics.of(figure.silhouette());
    double[] values = new double[SIZES + PHASES];
    Arrays.setAll(
        values,
        i -> i < SIZES ? logs[i] - mean : PHASE_WEIGHT * agreement(harmonics, i - SIZES + 2));
    return List.of(part(values));
  }

  /**
   * Harmonics 1 + n and 1 - n together make n lobes. Returns the cosine of their phases against the
   * first harmonic's, times their mean size.
   */
  private static double agreement(Harmonics harmonics, int lobes) {
    Complex_F64 pair = harmonics.get(1 + lobes).times(harmonics.get(1 - lobes));
    return Math.sqrt(pair.getMagnitude())
        * StrictMath.cos(phase(pair) - 2 * phase(harmonics.get(1)));
  }

  private static double phase(Complex_F64 value) {
    return StrictMath.atan2(value.imaginary, value.real);
  }
}
