package akin.engine.search;

import static com.google.common.base.Preconditions.checkState;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a ranking in order, as rounds of "the next m after the last key". A round holds at most
 * {@link #MAX_ROUND} neighbours, so memory is bounded for any k, any radius and any mass of ties.
 * k-NN, range, paged and next-NN queries are all read this way. Where neighbours are grouped, it
 * also remembers the groups that it has passed.
 */
public final class Rounds {
  public static final int MAX_ROUND = 1 << 15;

  private final Ranking ranking;
  private final Cutoff radius;
  private final @Nullable Neighbor start;
  private final Set<Object> groups = new HashSet<>();
  private long remaining;
  private int size;
  private @Nullable Neighbor last;
  private @Nullable RankingCursor opened;

  /** Reads a ranking without groups. */
  public Rounds(
      Ranking ranking, @Nullable Neighbor after, Cutoff radius, long limit, long firstRound) {
    this(ranking, after, radius, limit, firstRound, false);
  }

  /**
   * Opens the first round's cursor, so that remote work can begin before {@link #next} is called.
   *
   * @param limit the most neighbours to return in all
   * @param firstRound the size of the first round; later ones grow
   * @param grouped whether to go over what lies before {@code after}, to learn its groups
   */
  public Rounds(
      Ranking ranking,
      @Nullable Neighbor after,
      Cutoff radius,
      long limit,
      long firstRound,
      boolean grouped) {
    this.ranking = ranking;
    this.start = after;
    this.last = grouped ? null : after;
    this.radius = radius;
    this.remaining = limit;
    this.size = Math.clamp(Math.min(limit, firstRound), 1, MAX_ROUND);
    this.opened = ranking.open(last, radius, size);
  }

  /** Returns the most neighbours of the next round. */
  public int size() {
    return size;
  }

  public boolean isFinished() {
    return remaining == 0;
  }

  /**
   * Returns the next neighbours in order; none only if that finishes the ranking. See {@link
   * Nearest#find} for {@code beforeStep}.
   */
  public List<Neighbor> next(Runnable beforeStep) {
    checkState(!isFinished());
    List<Neighbor> fresh = new ArrayList<>();
    while (fresh.isEmpty() && !isFinished()) {
      RankingCursor cursor = opened != null ? opened : ranking.open(last, radius, size);
      opened = null;
      List<Neighbor> round = Nearest.find(cursor, size, radius, beforeStep);
      for (Neighbor neighbor : round) {
        if (isFresh(neighbor) && fresh.size() < remaining) {
          fresh.add(neighbor);
        }
        last = neighbor;
      }
      remaining = round.size() < size ? 0 : remaining - fresh.size();
      long room = fresh.size() < round.size() ? MAX_ROUND : Math.min(remaining, MAX_ROUND);
      size = (int) Math.min(4L * size, room);
    }
    return fresh;
  }

  private boolean isFresh(Neighbor neighbor) {
    Object group = neighbor.details().groupKey();
    return (group == null || groups.add(group)) && (start == null || neighbor.compareTo(start) > 0);
  }
}
