package akin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.search.Neighbor;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Holds an approximate answer to brute force. */
public final class Shortfall {
  private final List<Neighbor> exact;
  private final List<Neighbor> hits;
  private final List<Neighbor> missed;

  /** Fails unless the hits are min(k, matching) live items, in order, at their true distances. */
  public Shortfall(List<Neighbor> truth, int k, List<Neighbor> hits) {
    Set<Neighbor> found = new HashSet<>(hits);
    this.exact = truth.stream().limit(k).toList();
    this.hits = hits;
    this.missed = exact.stream().filter(neighbor -> !found.contains(neighbor)).toList();
    assertThat(hits)
        .hasSameSizeAs(exact)
        .isEqualTo(truth.stream().filter(found::contains).toList());
  }

  @CanIgnoreReturnValue
  public Shortfall isWithin(double epsilon) {
    for (int i = 0; i < hits.size(); i++) {
      assertThat(hits.get(i).distance())
          .isLessThanOrEqualTo((1 + epsilon) * exact.get(i).distance());
    }
    return this;
  }

  /** Fails if a missed item is nearer than the bound. */
  public void isBoundedBy(double bound) {
    assertThat(missed).allMatch(neighbor -> neighbor.distance() >= bound, "at least " + bound);
  }
}
