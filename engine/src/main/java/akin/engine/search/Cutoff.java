package akin.engine.search;

import org.jspecify.annotations.Nullable;

/**
 * The last (distance, id) key that can still be part of an answer. During a search it only falls.
 *
 * @param id the last id wanted at exactly that distance, or null if all are
 */
public record Cutoff(double distance, @Nullable Id id) {
  public static final Cutoff NONE = radius(Double.POSITIVE_INFINITY);

  /** Admits everything at or within a distance. */
  public static Cutoff radius(double distance) {
    return new Cutoff(distance, null);
  }

  /** Admits a neighbour and everything before it. */
  public static Cutoff at(Neighbor neighbor) {
    return new Cutoff(neighbor.distance(), neighbor.id());
  }

  /**
   * Tells whether something no nearer than {@code lowerBound} may be wanted. Equality counts, since
   * an item at the cutoff's distance may win the tie on id; an infinite bound stands for nothing.
   */
  public boolean admits(double lowerBound) {
    return lowerBound <= distance && lowerBound < Double.POSITIVE_INFINITY;
  }

  public boolean admits(Neighbor neighbor) {
    return neighbor.distance() < distance
        || (neighbor.distance() == distance && (id == null || neighbor.id().compareTo(id) <= 0));
  }

  /** Tells whether something that ranks after the neighbour may be wanted. */
  public boolean reachesPast(Neighbor neighbor) {
    return admits(neighbor) && !equals(at(neighbor));
  }
}
