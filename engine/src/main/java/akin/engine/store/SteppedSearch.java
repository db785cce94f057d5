package akin.engine.store;

import akin.engine.search.Cutoff;
import akin.engine.search.Nearest;
import akin.engine.search.Neighbor;
import akin.engine.search.RankingCursor;
import java.util.List;
import java.util.Set;

/**
 * A search that is one of several over a cluster, and stays open between their steps. Each step
 * computes a few true distances under the cutoff of all, so that no node pays for a k of its own.
 */
public final class SteppedSearch {
  private final LocalQuery query;
  private final RankingCursor cursor;
  private final Nearest best;
  private Set<Neighbor> known = Set.of();
  private double lowerBound = Double.NEGATIVE_INFINITY;

  public SteppedSearch(List<View> views, Searcher.Request request) {
    query = request.query();
    cursor = View.rank(views, query).open(request.after(), request.cutoff(), request.k());
    best = new Nearest(request.k(), request.cutoff());
  }

  /**
   * Computes about so many true distances, and returns the new neighbours that may be wanted.
   *
   * @param beforeStep as in {@link Nearest#drive}
   */
  public List<Neighbor> step(Cutoff cutoff, int distances, Runnable beforeStep) {
    best.tighten(cutoff);
    long until = query.distances() + distances;
    boolean more = best.drive(cursor, () -> query.distances() >= until, beforeStep);
    lowerBound = more ? cursor.lowerBound() : Double.POSITIVE_INFINITY;
    List<Neighbor> all = best.sorted();
    List<Neighbor> fresh = all.stream().filter(neighbor -> !known.contains(neighbor)).toList();
    known = Set.copyOf(all);
    return fresh;
  }

  /** Nothing that later steps return is nearer than this. Infinite once finished. */
  public double lowerBound() {
    return lowerBound;
  }

  public LocalQuery query() {
    return query;
  }
}
