package akin.engine.lsh;

import akin.engine.distance.Cosine;
import akin.engine.distance.Distance;
import akin.engine.distance.L2;
import org.jspecify.annotations.Nullable;

/**
 * A kind of hash function. Each projects a point on a Gaussian direction, and cuts that line into
 * numbered slots. A {@code gap} is the Euclidean distance between two points, in slot widths.
 */
enum HashFamily {
  /** The 2-stable family of Datar et al. (SoCG 2004): slots of one width, at a random offset. */
  STABLE {
    @Override
    long slot(double projection) {
      return (long) Math.floor(projection);
    }

    @Override
    double start(long slot) {
      return (double) slot;
    }

    @Override
    double mean(double projection, double gap) {
      return projection;
    }

    @Override
    double deviation(double gap) {
      return gap;
    }

    @Override
    double collision(double gap) {
      return 2 * normalBelow(1 / gap)
          - 1
          + gap * Math.sqrt(2 / Math.PI) * Math.expm1(-0.5 / (gap * gap));
    }
  },

  /** The hyperplanes of Charikar (STOC 2002), on unit vectors: slot 0 below zero, and 1 above. */
  SIGN {
    @Override
    long slot(double projection) {
      return projection < 0 ? 0 : 1;
    }

    @Override
    double start(long slot) {
      return slot == 1 ? 0 : slot < 1 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }

    @Override
    double mean(double projection, double gap) {
      return projection * Math.cos(angle(gap));
    }

    @Override
    double deviation(double gap) {
      return Math.sin(angle(gap));
    }

    @Override
    double collision(double gap) {
      return 1 - angle(gap) / Math.PI;
    }
  };

  /** Returns the family for a distance, or null if it has none. */
  static @Nullable HashFamily of(Distance distance) {
    return distance instanceof L2 ? STABLE : distance instanceof Cosine ? SIGN : null;
  }

  abstract long slot(double projection);

  /** Returns where a slot starts, and the one before it ends. */
  abstract double start(long slot);

  /** Given one point's projection, that of a point {@code gap} away is normal with this mean. */
  abstract double mean(double projection, double gap);

  /** The standard deviation that goes with {@link #mean}. */
  abstract double deviation(double gap);

  /** Returns the chance that two points share a slot. */
  abstract double collision(double gap);

  /** Returns the chance that a normal projection falls in a slot. */
  double chance(long slot, double mean, double deviation) {
    return normalBelow((start(slot + 1) - mean) / deviation)
        - normalBelow((start(slot) - mean) / deviation);
  }

  private static double angle(double chord) {
    return 2 * Math.asin(Math.min(1, chord / 2));
  }

  /** The normal distribution function, to within 0.00015 and at the cost of one exponential. */
  private static double normalBelow(double z) {
    return 1 / (1 + Math.exp(-z * (1.5976 + 0.070566 * z * z)));
  }
}
