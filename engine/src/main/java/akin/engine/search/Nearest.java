package akin.engine.search;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Finds the k nearest neighbours that cursors have, with the SK98 stopping rule. Several threads
 * may each drive a cursor of their own, and then prune with one another's hits.
 */
public final class Nearest {
  private final int k;
  private final PriorityQueue<Neighbor> farthestFirst =
      new PriorityQueue<>(Comparator.reverseOrder());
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
    best.drive(cursor, Long.MAX_VALUE, beforeStep);
    return best.sorted();
  }

  /**
   * Advances a cursor until its progress is past {@code until}, or it has nothing more that is
   * wanted. Tells whether it may still have.
   *
   * @param beforeStep runs before each step of the cursor, and may throw to end the search
   */
  public boolean drive(RankingCursor cursor, long until, Runnable beforeStep) {
    NeighborBlock block = new NeighborBlock();
    // Equality continues: an unseen item at the cutoff may still win the tie on id.
    while (cutoff.admits(cursor.lowerBound())) {
      if (cursor.progress() > until) {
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

  /** Returns the neighbours in order: k of them, or all if there are fewer. */
  public synchronized List<Neighbor> sorted() {
    List<Neighbor> sorted = new ArrayList<>(farthestFirst);
    Collections.sort(sorted);
    return sorted;
  }

  private synchronized void takeAll(NeighborBlock block) {
    Cutoff latest = cutoff;
    for (int i = 0; i < block.size(); i++) {
      if (latest.admits(block.get(i))) {
        if (farthestFirst.size() == k) {
          farthestFirst.remove();
        }
        farthestFirst.add(block.get(i));
        if (farthestFirst.size() == k) {
          latest = Cutoff.at(farthestFirst.element());
        }
      }
    }
    cutoff = latest;
    block.clear();
  }
}
