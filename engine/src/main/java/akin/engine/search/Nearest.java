package akin.engine.search;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/**
 * Finds the k nearest neighbours that cursors have, with the SK98 stopping rule. Of those in one
 * group it keeps the nearest, so the cutoff is that of the k-th distinct group. Several threads may
 * each drive a cursor of their own, and then prune with one another's hits.
 */
public final class Nearest {
  private final int k;
  private final NavigableSet<Neighbor> best = new TreeSet<>();
  private final Map<Object, Neighbor> byGroup = new HashMap<>();
  private volatile Cutoff cutoff;

  /** Will keep the first {@code k} neighbours within {@code cutoff}. */
  public Nearest(int k, Cutoff cutoff) {
    checkArgument(k > 0, "k must be positive");
    this.k = k;
    this.cutoff = cutoff;
  }

  /** Drives one cursor to the end, and returns {@link #sorted}. */
  public static List<Neighbor> find(
      RankingCursor cursor, int k, Cutoff cutoff, Runnable beforeStep) {
    Nearest best = new Nearest(k, cutoff);
    best.drive(cursor, () -> false, beforeStep);
    return best.sorted();
  }

  /**
   * Advances a cursor until it has done enough for now, or has nothing more that is wanted. Tells
   * whether it may still have.
   *
   * @param beforeStep runs before each step of the cursor, and may throw to end the search
   */
  public boolean drive(RankingCursor cursor, BooleanSupplier enough, Runnable beforeStep) {
    NeighborBlock block = new NeighborBlock();
    // Equality continues: an unseen item at the cutoff may still win the tie on id.
    while (cutoff.admits(cursor.lowerBound())) {
      if (enough.getAsBoolean()) {
        return true;
      }
      beforeStep.run();
      cursor.advance(cutoff, block);
      if (block.size() > 0) {
        takeAll(block);
      }
    }
    return false;
  }

  /** Lowers the cutoff to one that was found elsewhere. */
  public synchronized void tighten(Cutoff other) {
    cutoff = cutoff.min(other);
  }

  /** Returns the neighbours in order: k of them, or all if there are fewer. */
  public synchronized List<Neighbor> sorted() {
    return new ArrayList<>(best);
  }

  private synchronized void takeAll(NeighborBlock block) {
    Cutoff latest = cutoff;
    for (int i = 0; i < block.size(); i++) {
      Neighbor neighbor = block.get(i);
      if (latest.admits(neighbor) && leadsItsGroup(neighbor)) {
        best.add(neighbor);
        if (best.size() > k) {
          byGroup.remove(best.removeLast().details().groupKey());
        }
        if (best.size() == k) {
          latest = latest.min(Cutoff.at(best.getLast()));
        }
      }
    }
    cutoff = latest;
    block.clear();
  }

  /** Drops the group's earlier leader, if the neighbour is nearer. */
  private boolean leadsItsGroup(Neighbor neighbor) {
    Object group = neighbor.details().groupKey();
    if (group == null) {
      return true;
    }
    Neighbor leader = byGroup.get(group);
    if (leader != null) {
      if (leader.compareTo(neighbor) <= 0) {
        return false;
      }
      best.remove(leader);
    }
    byGroup.put(group, neighbor);
    return true;
  }
}
