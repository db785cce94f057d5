package akin.engine.search;

/** An item and its true distance. The order, by distance and then id, is that of every answer. */
public record Neighbor(double distance, Id id) implements Comparable<Neighbor> {
  @Override
  public int compareTo(Neighbor other) {
    int byDistance = Double.compare(distance, other.distance);
    return byDistance != 0 ? byDistance : id.compareTo(other.id);
  }
}
