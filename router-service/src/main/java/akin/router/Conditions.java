package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Limits;
import akin.common.Wire;
import akin.engine.distance.Distance;
import akin.engine.store.Feature;
import akin.internal.v1.QueryRecord;
import akin.v1.Approximation;
import akin.v1.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a request asks of each of its queries: how much, and how exactly. Conditions that do not go
 * together, or with a query, are refused here.
 *
 * @param approximation null if the request has none
 */
record Conditions(Extent extent, @Nullable Approximation approximation, boolean explain) {
  private static final Approximation USUAL_FOR_LSH =
      Approximation.newBuilder().setRecall(0.9).build();

  Conditions {
    if (approximation != null) {
      if (!approximation.hasEpsilon() && !approximation.hasRecall()) {
        throw invalid("an approximation needs an epsilon or a recall");
      }
      Wire.tolerance(approximation);
      checkIsOneRound(extent, approximation.hasEpsilon() ? "epsilon" : "the recall");
    }
  }

  /** Asks for an exact answer, and no explanation. */
  Conditions(Extent extent) {
    this(extent, null, false);
  }

  /** Checks the conditions against one query, and adds them to it. */
  void applyTo(QueryRecord.Builder query, List<Aspect> aspects, List<Distance> distances) {
    if (distances.stream().anyMatch(distance -> distance.least() < 0)) {
      if (asksForEpsilon()) {
        throw invalid(
            "epsilon has no meaning for the distance dot, which can be negative; ask for a recall");
      }
    } else if (extent.radius().distance() < 0) {
      throw invalid(
          "the radius is %s, but must be 0 or more for any distance but dot",
          extent.radius().distance());
    }
    Approximation wanted =
        query.getPlan() == Plan.PLAN_LSH ? forLsh(aspects, distances) : approximation;
    if (wanted != null) {
      if (query.getSubsequence() || !query.getGroupBy().isEmpty()) {
        throw invalid(
            "a search for subsequences or groups is always exact; drop the approximation");
      }
      query.setApproximation(wanted);
    }
    query.setExplain(explain);
  }

  private Approximation forLsh(List<Aspect> aspects, List<Distance> distances) {
    Feature feature = aspects.getFirst().feature();
    if (!feature.hasLsh()) {
      throw invalid(
          "feature \"%s\" has no LSH index; use another plan, or a collection created with lsh",
          feature.name());
    }
    if (Aspect.isSum(aspects) || !distances.getFirst().equals(feature.distance())) {
      throw invalid("the plan lsh takes one vector of one feature, without weights or a matrix");
    }
    if (asksForEpsilon()) {
      throw invalid("the plan lsh cannot guarantee an epsilon; ask for a recall, or another plan");
    }
    checkIsOneRound(extent, "the plan lsh");
    return approximation != null ? approximation : USUAL_FOR_LSH;
  }

  private boolean asksForEpsilon() {
    return approximation != null && approximation.hasEpsilon();
  }

  /** A later round starts after a key, so it would never return to what an earlier one skipped. */
  private static void checkIsOneRound(Extent extent, String culprit) {
    switch (extent.kind()) {
      case RANGE ->
          throw invalid("a search within a radius is always exact; drop the radius or %s", culprit);
      case STREAM -> throw invalid("a next-NN stream is always exact; drop %s", culprit);
      case NEAREST -> {
        if (extent.limit() > Limits.APPROXIMATE_K) {
          throw invalid(
              "k is %d, but the limit for an approximate search is %d; lower k or drop %s",
              extent.limit(), Limits.APPROXIMATE_K, culprit);
        }
      }
    }
  }
}
