package akin.engine.store;

import akin.engine.attribute.Condition;
import akin.engine.distance.Distance;
import akin.engine.search.Account;
import akin.engine.search.Id;
import akin.engine.search.Tolerance;
import akin.engine.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a query asks for. An item's distance is the sum over the terms, in their order, of the
 * factor times the mean over the examples of the distance to the item's nearest part.
 *
 * @param filter null if every item passes
 * @param excluded items that are no hits
 * @param groupBy an attribute, or null
 * @param subsequence whether the hits are stretches of series; for one plain term
 * @param plan the plan for every segment that has its index; null for each segment's best
 * @param explain whether to keep an {@link Account} for each segment
 */
public record QuerySpec(
    List<Term> terms,
    @Nullable Condition filter,
    List<Id> excluded,
    @Nullable String groupBy,
    boolean subsequence,
    @Nullable SearchPlan plan,
    Tolerance tolerance,
    boolean explain) {
  /** The range of a term's factor, within which sums and their bounds stay finite. */
  public static final double LEAST_FACTOR = 1e-30;

  public static final double GREATEST_FACTOR = 1e30;

  /**
   * One feature's part in a query.
   *
   * @param examples one or more values that have passed {@link Schema#check}
   * @param distance one to use in place of the feature's own, or null
   */
  public record Term(
      int feature, List<Value> examples, double factor, @Nullable Distance distance) {}

  /** Asks for the items nearest to one value. */
  public static QuerySpec of(
      int feature, Value example, @Nullable SearchPlan plan, Tolerance tolerance) {
    List<Term> terms = List.of(new Term(feature, List.of(example), 1, null));
    return new QuerySpec(terms, null, List.of(), null, false, plan, tolerance, false);
  }

  /** Tells whether distances are more than those from one value in one feature. */
  boolean isSum() {
    return terms.size() > 1
        || terms.getFirst().examples().size() > 1
        || terms.getFirst().factor() != 1;
  }

  /** Tells whether the hits are the nearest rows of one column, deletes apart. */
  boolean isPlain() {
    return !isSum() && filter == null && groupBy == null && !subsequence;
  }
}
