package akin.engine.store;

import akin.engine.attribute.Condition;
import akin.engine.attribute.Selection;
import akin.engine.search.Id;
import com.google.common.collect.Iterators;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A source, less its deleted and overwritten items.
 *
 * @param deleted their ordinals; never changed once the layer is visible
 */
record Layer(ItemSource source, RoaringBitmap deleted) {
  /** A live item. */
  record Entry(Id id, ItemSource source, int ordinal) {}

  boolean isSegment() {
    return source instanceof Segment;
  }

  /** Tells whether this is a segment that was written without indexes. */
  boolean isBare() {
    return source instanceof Segment segment && segment.isBare();
  }

  int liveCount() {
    return source.size() - deleted.getCardinality();
  }

  static long liveCount(List<Layer> layers) {
    return layers.stream().mapToLong(Layer::liveCount).sum();
  }

  long liveBytes() {
    return (long) ((double) source.bytes() * liveCount() / Math.max(1, source.size()));
  }

  /** Returns the ordinal of the live item with an id, or -1. */
  int find(Id id) {
    int ordinal = source.find(id);
    return ordinal < 0 || deleted.contains(ordinal) ? -1 : ordinal;
  }

  /** Returns this layer less some ids; itself, if it has none of them. */
  Layer without(Iterable<Id> ids) {
    RoaringBitmap found = new RoaringBitmap();
    for (Id id : ids) {
      int ordinal = find(id);
      if (ordinal >= 0) {
        found.add(ordinal);
      }
    }
    return found.isEmpty() ? this : new Layer(source, RoaringBitmap.or(deleted, found));
  }

  /** Returns the live items of several layers in id order, from above {@code after}. */
  static Iterator<Entry> entries(
      List<Layer> layers, @Nullable Id after, @Nullable Condition filter) {
    return Iterators.mergeSorted(
        layers.stream().map(layer -> layer.entries(after, filter)).toList(),
        Comparator.comparing(Entry::id));
  }

  private Iterator<Entry> entries(@Nullable Id after, @Nullable Condition filter) {
    Selection passing = filter == null ? null : source.select(filter);
    Iterator<Integer> live =
        Iterators.filter(
            source.inIdOrder(after),
            ordinal -> !deleted.contains(ordinal) && (passing == null || passing.test(ordinal)));
    return Iterators.transform(live, ordinal -> new Entry(source.id(ordinal), source, ordinal));
  }
}
