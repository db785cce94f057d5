package akin.engine.store;

import akin.engine.attribute.Selection;
import akin.engine.search.Cutoff;
import akin.engine.search.Details;
import akin.engine.search.Neighbor;
import akin.engine.search.NeighborBlock;
import akin.engine.search.Work;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Which items of one layer take part in one query, and how they become its neighbours. */
final class Admission {
  /** Where at most one item in so many passes the filter, listing them beats testing candidates. */
  private static final int FEW = 5;

  private final ItemSource source;
  private final RoaringBitmap deleted;
  private final @Nullable Selection selection;
  private final @Nullable String groupBy;
  private final @Nullable Neighbor after;
  private final Work work;
  private int @Nullable [] listed;

  Admission(Layer layer, QuerySpec spec, @Nullable Neighbor after, Work work) {
    this.source = layer.source();
    this.deleted =
        spec.excluded().isEmpty() ? layer.deleted() : layer.without(spec.excluded()).deleted();
    this.selection = spec.filter() == null ? null : source.select(spec.filter());
    this.groupBy = spec.groupBy();
    this.after = after;
    this.work = work;
  }

  int size() {
    return source.size();
  }

  /** Tells whether every item takes part. */
  boolean admitsAll() {
    return selection == null && deleted.isEmpty();
  }

  boolean admits(int ordinal) {
    if (!deleted.contains(ordinal) && (selection == null || selection.test(ordinal))) {
      return true;
    }
    work.rejected++;
    return false;
  }

  /** Returns the items that pass the filter, deleted ones too; null unless they are few. */
  int @Nullable [] few() {
    if (listed == null && selection != null && selection.most() <= size() / FEW) {
      listed = selection.matches();
    }
    return listed;
  }

  /** Tells whether a neighbour at this distance may be wanted. It costs less than the item's id. */
  boolean mayWant(double distance, Cutoff cutoff) {
    return cutoff.admits(distance) && (after == null || distance >= after.distance());
  }

  /** Yields an item, unless it ranks before the cursor's start or past the cutoff. */
  void emit(int ordinal, double distance, Details details, Cutoff cutoff, NeighborBlock out) {
    Neighbor neighbor =
        new Neighbor(
            distance,
            source.id(ordinal),
            groupBy == null ? details : details.in(source.attributes(ordinal).get(groupBy)));
    if (cutoff.admits(neighbor) && (after == null || neighbor.compareTo(after) > 0)) {
      out.add(neighbor);
    }
  }
}
