package akin.engine.search;

import java.util.ArrayList;
import java.util.List;

/** What one step of a cursor yields: neighbours in no order. */
public final class NeighborBlock {
  private final List<Neighbor> neighbors = new ArrayList<>();

  public void add(Neighbor neighbor) {
    neighbors.add(neighbor);
  }

  public int size() {
    return neighbors.size();
  }

  public Neighbor get(int index) {
    return neighbors.get(index);
  }

  public void clear() {
    neighbors.clear();
  }
}
