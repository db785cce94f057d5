package akin.common;

import static com.google.common.base.Preconditions.checkArgument;

import akin.common.filter.Filters;
import akin.engine.attribute.Condition;
import akin.engine.distance.Distance;
import akin.engine.distance.Distances;
import akin.engine.distance.QueryQuadratic;
import akin.engine.distance.WeightedL2;
import akin.engine.search.Id;
import akin.engine.store.Feature;
import akin.engine.store.QuerySpec;
import akin.engine.store.Schema;
import akin.engine.store.SearchPlan;
import akin.engine.value.Value;
import akin.internal.v1.QueryRecord;
import akin.internal.v1.TermRecord;
import akin.v1.Plan;
import com.google.common.primitives.Doubles;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the queries that routers send into the engine's. */
public final class QueryRecords {
  private QueryRecords() {}

  /**
   * Returns a query for a collection.
   *
   * @throws IllegalArgumentException if it does not suit the schema
   */
  public static QuerySpec toSpec(QueryRecord query, Schema schema) {
    checkArgument(query.getTermsCount() > 0, "a query has no terms");
    List<QuerySpec.Term> terms = new ArrayList<>();
    for (TermRecord term : query.getTermsList()) {
      checkArgument(term.getExamplesCount() > 0, "a term has no example");
      List<Value> examples = new ArrayList<>();
      for (ByteString bytes : term.getExamplesList()) {
        examples.add(Value.wrap(bytes.toByteArray()));
        schema.check(term.getFeature(), examples.getLast());
      }
      Distance own = ownDistance(term, schema.features().get(term.getFeature()));
      terms.add(new QuerySpec.Term(term.getFeature(), examples, term.getFactor(), own));
    }
    return new QuerySpec(
        terms,
        condition(query.getFilter()),
        query.getExcludedIdsList().stream().map(Id::of).toList(),
        query.getGroupBy().isEmpty() ? null : query.getGroupBy(),
        query.getSubsequence(),
        plan(query.getPlan()),
        Wire.tolerance(query.getApproximation()),
        query.getExplain());
  }

  /** Returns null for an empty filter. */
  public static @Nullable Condition condition(String filter) {
    return filter.isEmpty() ? null : Filters.compile(filter);
  }

  /**
   * Returns the distance that a term has in place of its feature's, or null.
   *
   * @throws IllegalArgumentException if its weights or matrix define none for the feature
   */
  public static @Nullable Distance ownDistance(TermRecord term, Feature feature) {
    int weights = term.getCoordinateWeightsCount();
    if (weights == 0 && term.getMatrixCount() == 0) {
      return null;
    }
    checkArgument(
        Set.of("l2", "quadratic").contains(feature.distanceName()),
        "only l2 and quadratic take weights or a matrix with a query, not %s",
        feature.distanceName());
    if (weights == 0) {
      Distances.checkMatrixFits("quadratic", feature.dimension());
      return new QueryQuadratic(feature.dimension(), Doubles.toArray(term.getMatrixList()));
    }
    checkArgument(term.getMatrixCount() == 0, "give coordinate weights or a matrix, not both");
    checkArgument(
        weights == feature.dimension(),
        "there are %s coordinate weights, but %s dimensions",
        weights,
        feature.dimension());
    return new WeightedL2(Doubles.toArray(term.getCoordinateWeightsList()));
  }

  private static @Nullable SearchPlan plan(Plan plan) {
    return switch (plan) {
      case PLAN_SCAN -> SearchPlan.SCAN;
      case PLAN_TREE -> SearchPlan.TREE;
      case PLAN_FILTER -> SearchPlan.FILTER;
      case PLAN_LSH -> SearchPlan.LSH;
      case PLAN_UNSPECIFIED, UNRECOGNIZED -> null;
    };
  }
}
