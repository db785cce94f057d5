package akin.engine.store;

import akin.engine.search.Id;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * One collection of one shard: a stack of layers in which each id is live at most once. The last
 * layer may be an open write buffer. The table is one user of each layer's arena.
 */
final class Table {
  private final Schema schema;
  private List<Layer> layers;
  private @Nullable WriteBuffer buffer;

  /** A little over the size of the last buffer, since growing one costs a copy. */
  private int expected;

  private boolean closed;
  private volatile boolean searched;

  Table(Schema schema, List<Layer> layers) {
    this.schema = schema;
    this.layers = new ArrayList<>(layers);
  }

  /** Tells whether the table has had a query since it was opened. */
  boolean isSearched() {
    return searched;
  }

  void noteSearch() {
    if (!searched) {
      searched = true;
    }
  }

  Schema schema() {
    return schema;
  }

  /** Stores items, the last of each id winning, and returns how many replaced an earlier value. */
  synchronized int upsert(List<StoredItem> items) throws CollectionUnavailableException {
    checkOpen();
    if (items.isEmpty()) {
      return 0;
    }
    items.forEach(item -> item.parts().forEach(part -> schema.check(part.feature(), part.value())));
    long before = Layer.liveCount(layers);
    boolean reopened = buffer != null;
    WriteBuffer open = buffer != null ? buffer : new WriteBuffer(schema, expected);
    RoaringBitmap deleted = reopened ? layers.getLast().deleted().clone() : new RoaringBitmap();
    // Should memory run out below, the buffer stays sealed as it was, and nothing has changed.
    buffer = null;
    for (StoredItem item : items) {
      int older = open.add(item);
      if (older >= 0) {
        deleted.add(older);
      }
    }
    List<Id> ids = Lists.transform(items, StoredItem::id);
    List<Layer> next = new ArrayList<>();
    layers
        .subList(0, layers.size() - (reopened ? 1 : 0))
        .forEach(layer -> next.add(layer.without(ids)));
    next.add(new Layer(open.snapshot(), deleted));
    layers = next;
    buffer = open;
    return (int) (items.size() - (Layer.liveCount(layers) - before));
  }

  /** Returns how many of the ids were there. */
  synchronized int delete(List<Id> ids) throws CollectionUnavailableException {
    checkOpen();
    long before = Layer.liveCount(layers);
    layers.replaceAll(layer -> layer.without(ids));
    return (int) (before - Layer.liveCount(layers));
  }

  /** A scrub may condemn the table after a change has looked it up. */
  private void checkOpen() throws CollectionUnavailableException {
    if (closed) {
      throw new CollectionUnavailableException(
          CollectionUnavailableException.Reason.CLOSED, "the collection has been closed");
    }
  }

  synchronized View view() {
    return new View(this, layers);
  }

  /** Returns the segments, with their deletes as of now. They are not pinned. */
  synchronized List<Layer> segments() {
    return layers.stream().filter(Layer::isSegment).toList();
  }

  private synchronized List<Layer> buffers() {
    return layers.stream().filter(layer -> !layer.isSegment()).toList();
  }

  long bufferedBytes() {
    return buffers().stream().mapToLong(layer -> layer.source().bytes()).sum();
  }

  /** Sends later writes to a new buffer, and pins all that is not in a segment yet. */
  synchronized View seal() {
    if (buffer != null) {
      expected = layers.getLast().source().size() / 4 * 5;
    }
    buffer = null;
    return new View(this, buffers());
  }

  /** Pins the segments that a policy picks. */
  synchronized View pick(MergePolicy policy, long room) {
    return new View(this, policy.pick(segments(), searched, room));
  }

  /** Puts a segment in the place of the layers it was written from, less what was deleted since. */
  synchronized void replace(List<Layer> old, @Nullable Segment segment) {
    if (closed) {
      if (segment != null) {
        segment.arena().release();
      }
      return;
    }
    List<Id> deletedSince = new ArrayList<>();
    for (Layer then : old) {
      ItemSource source = then.source();
      Layer now = layers.remove(Iterables.indexOf(layers, layer -> layer.source().equals(source)));
      RoaringBitmap.andNot(now.deleted(), then.deleted()).stream()
          .forEach(ordinal -> deletedSince.add(source.id(ordinal)));
      source.arena().release();
    }
    if (segment != null) {
      layers.addFirst(new Layer(segment, new RoaringBitmap()).without(deletedSince));
    }
  }

  synchronized void close() {
    closed = true;
    buffer = null;
    layers.forEach(layer -> layer.source().arena().release());
    layers.clear();
  }
}
