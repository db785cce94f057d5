package akin.engine.store;

import akin.engine.distance.Embeddable;
import java.util.List;

/** The heap that a query needs in proportion to the rows that it searches. */
public final class Footprint {
  private Footprint() {}

  /** Returns about the most bytes of bounds that an open cursor holds; 0 if it bounds by codes. */
  public static long of(List<View> views, LocalQuery query) {
    QuerySpec spec = query.spec;
    long bounds = 0;
    for (View view : views) {
      for (Layer layer : view.layers()) {
        long longest = 0;
        for (QuerySpec.Term term : spec.terms()) {
          Column column = layer.source().column(term.feature());
          if (spec.isSum()
              || term.distance() != null
              || !(column.distance() instanceof Embeddable)) {
            bounds += column.values().rows();
            longest = Math.max(longest, column.values().rows());
          }
        }
        // A sum also has its totals, and the bounds that it is adding to them.
        bounds += spec.isSum() ? 2 * longest : 0;
      }
    }
    return Float.BYTES * bounds;
  }
}
