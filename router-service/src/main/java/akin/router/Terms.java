package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Limits;
import akin.common.Wire;
import akin.engine.distance.MetricDistance;
import akin.engine.store.Feature;
import akin.v1.Approximation;
import akin.v1.Plan;
import org.jspecify.annotations.Nullable;

/**
 * What a request asks of each of its queries: how much, and how exactly. Terms that do not go
 * together, or with a query's feature and plan, are refused here.
 *
 * @param approximation null if the request has none
 */
record Terms(Extent extent, @Nullable Approximation approximation) {
  private static final Approximation USUAL_FOR_LSH =
      Approximation.newBuilder().setRecall(0.9).build();

  Terms {
    if (approximation != null) {
      if (!approximation.hasEpsilon() && !approximation.hasRecall()) {
        throw invalid("an approximation needs an epsilon or a recall");
      }
      Wire.tolerance(approximation);
      checkIsOneRound(extent, approximation.hasEpsilon() ? "epsilon" : "the recall");
    }
  }

  /** Checks the terms against one query, and returns its approximation, or null if it is exact. */
  @Nullable Approximation applyTo(Feature feature, Plan plan) {
    if (!(feature.distance() instanceof MetricDistance)) {
      if (asksForEpsilon()) {
        throw invalid(
            "epsilon has no meaning for the distance dot, which can be negative; ask for a recall");
      }
    } else if (extent.radius().distance() < 0) {
      throw invalid(
          "the radius is %s, but must be 0 or more for any distance but dot",
          extent.radius().distance());
    }
    return plan == Plan.PLAN_LSH ? forLsh(feature) : approximation;
  }

  private Approximation forLsh(Feature feature) {
    if (!feature.hasLsh()) {
      throw invalid(
          "feature \"%s\" has no LSH index; use another plan, or a collection created with lsh",
          feature.name());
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
