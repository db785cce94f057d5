package akin.engine.search;

import org.jspecify.annotations.Nullable;

/**
 * The last key that can still be part of an answer. During a search it only falls.
 *
 * @param last the last neighbour wanted at exactly that distance, or null if all are
 */
public record Cutoff(double distance, @Nullable Neighbor last) {
  public static final Cutoff NONE = radius(Double.POSITIVE_INFINITY);

  /** Admits everything at or within a distance. */
  public static Cutoff radius(double distance) {
    return new Cutoff(distance, null);
  }

  /** Admits a neighbour and everything before it. */
  public static Cutoff at(Neighbor neighbor) {
    return new Cutoff(neighbor.distance(), neighbor);
  }

  /**
   * Tells whether something no nearer than {@code lowerBound} may be wanted. Equality counts, since
   * an item at the cutoff's distance may win the tie on id; an infinite bound stands for nothing.
   */
  public boolean admits(double lowerBound) {
    return lowerBound <= distance && lowerBound < Double.POSITIVE_INFINITY;
  }

  public boolean admits(Neighbor neighbor) {
    return last == null ? neighbor.distance() <= distance : neighbor.compareTo(last) <= 0;
  }

  /** Tells whether something that ranks after the neighbour may be wanted. */
  public boolean reachesPast(Neighbor neighbor) {
    return last == null ? neighbor.distance() <= distance : neighbor.compareTo(last) < 0;
  }

  /** Returns whichever admits less. */
  public Cutoff min(Cutoff other) {
    return (other.last == null ? other.distance < distance : admits(other.last)) ? other : this;
  }
}
