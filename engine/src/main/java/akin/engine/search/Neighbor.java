package akin.engine.search;

/**
 * An item and its true distance. The order, by distance, then id and then offset, is that of every
 * answer.
 */
public record Neighbor(double distance, Id id, Details details) implements Comparable<Neighbor> {
  public Neighbor(double distance, Id id) {
    this(distance, id, Details.NONE);
  }

  @Override
  public int compareTo(Neighbor other) {
    int order = Double.compare(distance, other.distance);
    order = order != 0 ? order : id.compareTo(other.id);
    return order != 0 ? order : Integer.compare(details.offset(), other.details.offset());
  }
}
