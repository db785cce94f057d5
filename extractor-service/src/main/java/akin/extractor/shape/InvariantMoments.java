package akin.extractor.shape;

import static akin.extractor.descriptor.GlobalDescriptor.schema;

import akin.v1.FeatureValue;
import java.util.List;
import org.ejml.data.Complex_F64;

/**
 * Hu's seven invariant moments (1962). As they stand, they differ by orders of magnitude. We divide
 * the others by powers of the first, and take the root of each one's degree. The seventh loses its
 * sign, which only tells mirror images apart.
 */
public final class InvariantMoments extends ShapeDescriptor {

  public InvariantMoments() {
    super(schema("hu-moments", 1, "moments", 7, "l1").setScale(1.5));
  }

  @Override
  List<FeatureValue> parts(Figure figure) {
    Moments moments = figure.moments();
    // The means of z^2, z^3 and z |z|^2, for z = x + iy. Turning the shape only turns these.
    Complex_F64 twofold =
        new Complex_F64(
            moments.normalised(2, 0) - moments.normalised(0, 2), 2 * moments.normalised(1, 1));
    Complex_F64 threefold =
        new Complex_F64(
            moments.normalised(3, 0) - 3 * moments.normalised(1, 2),
            3 * moments.normalised(2, 1) - moments.normalised(0, 3));
    Complex_F64 skew =
        new Complex_F64(
            moments.normalised(3, 0) + moments.normalised(1, 2),
            moments.normalised(2, 1) + moments.normalised(0, 3));
    Complex_F64 back = new Complex_F64(skew.real, -skew.imaginary);
    Complex_F64 fifthAndSeventh = threefold.times(back).times(back).times(back);
    return List.of(
        part(
            moments.compactness(),
            twofold.getMagnitude(),
            threefold.getMagnitude(),
            skew.getMagnitude(),
            root(fifthAndSeventh.real, 4),
            root(twofold.times(back).times(back).real, 3),
            root(Math.abs(fifthAndSeventh.imaginary), 4)));
  }

  private static double root(double value, int degree) {
    return Math.copySign(StrictMath.pow(Math.abs(value), 1.0 / degree), value);
  }
}
