package akin.engine.store;

import akin.engine.attribute.Condition;
import akin.engine.search.Account;
import akin.engine.search.Id;
import akin.engine.search.MergeCursor;
import akin.engine.search.Ranking;
import akin.engine.search.RankingCursor;
import com.google.common.collect.Iterators;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One collection of one shard at one moment. Later writes and merges leave it as it is. */
public final class View implements AutoCloseable {
  /** How much of each item to list. */
  public enum Detail {
    ID,
    ATTRIBUTES,
    WHOLE
  }

  private final Table table;
  private final List<Layer> layers;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Pins layers that the caller keeps alive during this call. */
  View(Table table, List<Layer> layers) {
    this.table = table;
    this.layers = List.copyOf(layers);
    layers.forEach(layer -> layer.source().arena().retain());
  }

  public Schema schema() {
    return table.schema();
  }

  List<Layer> layers() {
    return layers;
  }

  public long size() {
    return Layer.liveCount(layers);
  }

  /**
   * Returns the order of the items that have the query's features. It is valid until {@link
   * #close}.
   */
  public Ranking rank(LocalQuery query) {
    return rank(List.of(this), query);
  }

  /** Returns the order of the items of several views together. */
  static Ranking rank(List<View> views, LocalQuery query) {
    return (after, _, wanted) -> {
      List<RankingCursor> cursors = new ArrayList<>();
      for (View view : views) {
        view.table.noteSearch();
        for (Layer layer : view.layers) {
          Account account = query.openAccount(view);
          RankingCursor cursor = LayerSearch.open(layer, query, account, after, wanted);
          cursors.add(query.spec.explain() ? account.timed(cursor) : cursor);
        }
      }
      return MergeCursor.of(cursors);
    };
  }

  /** Returns roughly how many nanoseconds an exact search of a feature takes. */
  double nanosToSearch(int feature) {
    double nanos = 0;
    for (Layer layer : layers) {
      nanos += layer.source().column(feature).choice().nanos();
    }
    return nanos;
  }

  public int segmentCount() {
    return (int) layers.stream().filter(Layer::isSegment).count();
  }

  /** Tells whether everything is in indexed segments that need no merging. */
  public boolean isSettled() {
    return segmentCount() == layers.size()
        && MergePolicy.IDLE.pick(layers, true, Long.MAX_VALUE).isEmpty();
  }

  public Optional<StoredItem> get(Id id) {
    for (Layer layer : layers) {
      int ordinal = layer.find(id);
      if (ordinal >= 0) {
        return Optional.of(read(new Layer.Entry(id, layer.source(), ordinal)));
      }
    }
    return Optional.empty();
  }

  /**
   * Returns the items that pass a filter, in id order, from above {@code after}.
   *
   * @param beforeTest runs before an item meets the filter, and may throw to end the listing
   */
  public Iterator<StoredItem> list(
      @Nullable Id after, @Nullable Condition filter, Detail detail, Runnable beforeTest) {
    return Iterators.transform(
        filter == null
            ? Layer.entries(layers, after)
            : Layer.passing(layers, after, filter, beforeTest),
        entry ->
            switch (detail) {
              case ID -> new StoredItem(entry.id());
              case ATTRIBUTES ->
                  new StoredItem(
                      entry.id(),
                      List.of(),
                      entry.source().attributes(entry.ordinal()),
                      new byte[0]);
              case WHOLE -> read(entry);
            });
  }

  private StoredItem read(Layer.Entry entry) {
    ItemSource source = entry.source();
    List<StoredItem.Part> parts = new ArrayList<>();
    for (int feature = 0; feature < schema().features().size(); feature++) {
      Column column = source.column(feature);
      for (int row : column.rowsOf(entry.ordinal()).toArray()) {
        parts.add(
            new StoredItem.Part(
                feature, column.values().value(row), column.locators().value(row).bytes()));
      }
    }
    return new StoredItem(
        entry.id(), parts, source.attributes(entry.ordinal()), source.payload(entry.ordinal()));
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      layers.forEach(layer -> layer.source().arena().release());
    }
  }
}
