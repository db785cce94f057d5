package akin.engine.store;

import akin.engine.lsh.LshIndex;
import akin.engine.tree.VpTree;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The indexes of a column. A write buffer, or a segment that is bare, lacks most. */
record Indexes(
    @Nullable Supplier<VpTree> tree,
    @Nullable ColumnFilter filter,
    @Nullable LshIndex lsh,
    @Nullable Sketches sketches) {
  /** Returns those that do not depend on the feature's distance. */
  Indexes forAnyDistance() {
    return new Indexes(null, null, null, sketches);
  }

  /** Tells whether there is the index that a plan needs. Any distance can be filtered somehow. */
  boolean support(SearchPlan plan) {
    return switch (plan) {
      case SCAN, FILTER -> true;
      case LSH -> lsh != null;
      case TREE -> tree != null;
    };
  }
}
