package akin.extractor.region;

import akin.extractor.descriptor.Clues;
import akin.internal.v1.Clue;
import akin.v1.FeatureValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The coordinates of a part, each with how much a query cares about it. */
final class Traits {
  /*
   * All parts of a query share one set of coordinate weights, yet one clause may give a size that
   * another leaves open. So each trait is a point on a sphere about the origin, which is equally far
   * from all its values. A clause that cares w where the shared weight is W asks for w / W times its
   * point p. For any stored x, W |x - p w / W|^2 is then w |x - p|^2 plus a constant.
   */
  private record Coordinate(double value, double weight) {}

  private final List<Coordinate> coordinates = new ArrayList<>();

  /** Adds a number, cut to the range from 0 to 1, as a point on a half circle of diameter 1. */
  Traits amount(double amount, double weight) {
    double angle = Math.PI * Math.clamp(amount, 0, 1);
    coordinates.add(new Coordinate(StrictMath.cos(angle) / 2, weight));
    coordinates.add(new Coordinate(StrictMath.sin(angle) / 2, weight));
    return this;
  }

  /** Adds shares by their roots. Two sets that have nothing in common are 1 apart. */
  Traits shares(float[] shares, double weight) {
    for (float share : shares) {
      coordinates.add(new Coordinate(Math.sqrt(share / 2), weight));
    }
    return this;
  }

  Traits and(Traits others) {
    coordinates.addAll(others.coordinates);
    return this;
  }

  /** Returns the part to store. */
  FeatureValue part() {
    float[] values = new float[coordinates.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) coordinates.get(i).value;
    }
    return Clues.part(values);
  }

  /** Returns a clue with a part for each clause. */
  static Clue clue(List<Traits> clauses) {
    if (clauses.isEmpty()) {
      return Clues.NONE;
    }
    double[] weights = new double[clauses.getFirst().coordinates.size()];
    for (Traits clause : clauses) {
      Arrays.setAll(weights, i -> Math.max(weights[i], clause.coordinates.get(i).weight));
    }
    return Clues.weighted(clauses.stream().map(clause -> clause.under(weights)).toList(), weights);
  }

  private FeatureValue under(double[] weights) {
    float[] values = new float[weights.length];
    for (int i = 0; i < values.length; i++) {
      Coordinate own = coordinates.get(i);
      values[i] = own.weight == 0 ? 0 : (float) (own.value * own.weight / weights[i]);
    }
    return Clues.part(values);
  }
}
