package akin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.search.Cutoff;
import akin.engine.search.Neighbor;
import akin.engine.search.NeighborBlock;
import akin.engine.search.Ranking;
import akin.engine.search.RankingCursor;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Fails if a cursor breaks the contract of {@link RankingCursor}. */
public final class CheckedCursor implements RankingCursor {
  private final RankingCursor cursor;
  private final Neighbor after;
  private final Set<List<Object>> seen = new HashSet<>();

  private CheckedCursor(RankingCursor cursor, Neighbor after) {
    this.cursor = cursor;
    this.after = after;
  }

  public static Ranking checked(Ranking ranking) {
    return (after, cutoff, wanted) -> new CheckedCursor(ranking.open(after, cutoff, wanted), after);
  }

  @Override
  public double lowerBound() {
    return cursor.lowerBound();
  }

  @Override
  public void advance(Cutoff cutoff, NeighborBlock out) {
    double promised = cursor.lowerBound();
    int first = out.size();
    cursor.advance(cutoff, out);
    assertThat(cursor.lowerBound()).as("the bound after a step").isGreaterThanOrEqualTo(promised);
    for (int i = first; i < out.size(); i++) {
      Neighbor neighbor = out.get(i);
      if (neighbor.distance() < promised
          || !seen.add(List.of(neighbor.id(), neighbor.details().offset()))
          || (after != null && neighbor.compareTo(after) <= 0)) {
        throw new AssertionError(
            "%s came twice, or before %s or the bound %s".formatted(neighbor, after, promised));
      }
    }
  }
}
