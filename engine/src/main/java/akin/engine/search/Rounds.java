package akin.engine.search;

import static com.google.common.base.Preconditions.checkState;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a ranking in order, as rounds of "the next m after the last key". A round holds at most
 * {@link #MAX_ROUND} neighbours, so memory is bounded for any k, any radius and any mass of ties.
 * k-NN, range and next-NN queries are all read this way.
 */
public final class Rounds {
  public static final int MAX_ROUND = 1 << 15;

  private final Ranking ranking;
  private final Cutoff radius;
  private long remaining;
  private int size;
  private @Nullable Neighbor last;
  private @Nullable RankingCursor opened;

  /**
   * Opens the first round's cursor, so that remote work can begin before {@link #next} is called.
   *
   * @param limit the most neighbours to return in all
   * @param firstRound the size of the first round; later ones grow
   */
  public Rounds(
      Ranking ranking, @Nullable Neighbor after, Cutoff radius, long limit, long firstRound) {
    this.ranking = ranking;
    this.last = after;
    this.radius = radius;
    this.remaining = limit;
    this.size = Math.clamp(Math.min(limit, firstRound), 1, MAX_ROUND);
    this.opened = ranking.open(after, radius, size);
  }

  public boolean isFinished() {
    return remaining == 0;
  }

  /** Returns the next neighbours in order; see {@link Nearest#find} for {@code beforeStep}. */
  public List<Neighbor> next(Runnable beforeStep) {
    checkState(!isFinished());
    RankingCursor cursor = opened != null ? opened : ranking.open(last, radius, size);
    opened = null;
    List<Neighbor> round = Nearest.find(cursor, size, radius, beforeStep);
    if (round.size() < size) {
      remaining = 0;
    } else {
      remaining -= size;
      last = round.getLast();
      size = (int) Math.min(remaining, Math.min(4 * size, MAX_ROUND));
    }
    return round;
  }
}
