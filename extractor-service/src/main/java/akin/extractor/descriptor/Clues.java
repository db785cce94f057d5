package akin.extractor.descriptor;

import akin.common.Wire;
import akin.internal.v1.Clue;
import akin.v1.Box;
import akin.v1.FeatureValue;
import akin.v1.Locator;
import com.google.common.primitives.Doubles;
import java.util.List;

/** Builds the parts of features, and the clues of queries. */
public final class Clues {
  public static final Clue NONE = Clue.getDefaultInstance();

  private Clues() {}

  public static Clue of(List<FeatureValue> parts) {
    return Clue.newBuilder().addAllParts(parts).build();
  }

  /** Returns a clue under {@code l2} in which each coordinate counts by its weight. */
  public static Clue weighted(List<FeatureValue> parts, double[] weights) {
    return of(parts).toBuilder().addAllCoordinateWeights(Doubles.asList(weights)).build();
  }

  /** Returns a vector or a series. */
  public static FeatureValue part(float... values) {
    return FeatureValue.newBuilder().setVector(Wire.vector(values)).build();
  }

  public static FeatureValue at(double seconds, FeatureValue part) {
    return part.toBuilder().setLocator(Locator.newBuilder().setSeconds(seconds)).build();
  }

  public static FeatureValue in(Box box, FeatureValue part) {
    return part.toBuilder().setLocator(Locator.newBuilder().setBox(box)).build();
  }
}
