package akin.engine.search;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Finds the k nearest neighbours that a cursor has, with the SK98 stopping rule. */
public final class Nearest {
  private final int k;
  private final PriorityQueue<Neighbor> farthestFirst =
      new PriorityQueue<>(Comparator.reverseOrder());
  private Cutoff cutoff;

  private Nearest(int k, Cutoff cutoff) {
    this.k = k;
    this.cutoff = cutoff;
  }

  /**
   * Returns the first {@code k} neighbours within {@code cutoff}, in order, or all if there are
   * fewer.
   *
   * @param beforeStep runs before each step of the cursor, and may throw to end the search
   */
  public static List<Neighbor> find(
      RankingCursor cursor, int k, Cutoff cutoff, Runnable beforeStep) {
    checkArgument(k > 0, "k must be positive");
    Nearest best = new Nearest(k, cutoff);
    NeighborBlock block = new NeighborBlock();
    // Equality continues: an unseen item at the cutoff may still win the tie on id.
    while (best.cutoff.admits(cursor.lowerBound())) {
      beforeStep.run();
      cursor.advance(best.cutoff, block);
      best.takeAll(block);
    }
    List<Neighbor> sorted = new ArrayList<>(best.farthestFirst);
    Collections.sort(sorted);
    return sorted;
  }

  private void takeAll(NeighborBlock block) {
    for (int i = 0; i < block.size(); i++) {
      if (cutoff.admits(block.get(i))) {
        if (farthestFirst.size() == k) {
          farthestFirst.remove();
        }
        farthestFirst.add(block.get(i));
        if (farthestFirst.size() == k) {
          cutoff = Cutoff.at(farthestFirst.element());
        }
      }
    }
    block.clear();
  }
}
