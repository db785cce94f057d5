package akin.engine.store;

import static java.util.Objects.requireNonNull;

import akin.engine.attribute.Condition;
import akin.engine.attribute.Selection;
import akin.engine.search.Id;
import com.google.common.collect.Iterators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A source, less its deleted and overwritten items.
 *
 * @param deleted their ordinals; never changed once the layer is visible
 */
record Layer(ItemSource source, RoaringBitmap deleted) {
  /** Up to so many matches of a filter are listed anew for each page. */
  private static final int FEW = 20_000;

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
  static Iterator<Entry> entries(List<Layer> layers, @Nullable Id after) {
    return merged(
        layers.stream().map(layer -> layer.entries(layer.source.inIdOrder(after))).toList());
  }

  /**
   * Returns those of them that pass a filter. The layers move on together, so that one without
   * matches is not read to its end for each page of a listing.
   *
   * @param beforeTest may throw to end the listing
   */
  static Iterator<Entry> passing(
      List<Layer> layers, @Nullable Id after, Condition filter, Runnable beforeTest) {
    Map<ItemSource, Selection> selections = new HashMap<>();
    List<Iterator<Entry>> candidates = new ArrayList<>();
    for (Layer layer : layers) {
      Selection selection = layer.source.select(filter);
      selections.put(layer.source, selection);
      Iterator<Integer> ordinals = layer.source.inIdOrder(after);
      if (layer.isSegment()
          && selection.most() <= Math.min(FEW, layer.source.size() / 2)
          && ordinals.hasNext()) {
        int first = ordinals.next();
        ordinals = Arrays.stream(selection.matches()).filter(i -> i >= first).sorted().iterator();
      }
      candidates.add(layer.entries(ordinals));
    }
    return Iterators.filter(
        merged(candidates),
        entry -> {
          beforeTest.run();
          return requireNonNull(selections.get(entry.source())).test(entry.ordinal());
        });
  }

  private static Iterator<Entry> merged(List<Iterator<Entry>> layers) {
    return Iterators.mergeSorted(layers, Comparator.comparing(Entry::id));
  }

  private Iterator<Entry> entries(Iterator<Integer> ordinals) {
    Iterator<Integer> live = Iterators.filter(ordinals, ordinal -> !deleted.contains(ordinal));
    return Iterators.transform(live, ordinal -> new Entry(source.id(ordinal), source, ordinal));
  }
}
