package akin.engine.store;

import akin.engine.distance.Embeddable;
import akin.engine.filter.GrowingFilter;
import com.google.common.primitives.Ints;
import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;

/** One feature of a write buffer. */
final class GrowingColumn {
  private final Feature feature;
  private final Arena arena;
  private final GrowingValues values;
  private final GrowingValues owners;
  private final GrowingValues locators;
  private @Nullable ColumnFilter filter;
  private int filterCapacity;
  private int lastOwner = -1;
  private boolean hasParts;

  GrowingColumn(Feature feature, Arena arena, int expected) {
    this.feature = feature;
    this.arena = arena;
    this.values = new GrowingValues(arena, feature.kind().width(feature.dimension()), expected);
    this.owners = new GrowingValues(arena, Integer.BYTES, expected);
    this.locators = new GrowingValues(arena, 0, expected);
  }

  void add(int ordinal, StoredItem.Part part) {
    values.add(part.value().bytes());
    owners.add(Ints.toByteArray(Integer.reverseBytes(ordinal)));
    locators.add(part.locator());
    hasParts |= ordinal == lastOwner;
    lastOwner = ordinal;
    if (feature.distance() instanceof Embeddable && values.capacity() > filterCapacity) {
      filterCapacity = values.capacity();
      filter = new GrowingFilter(feature.basis(), arena, filterCapacity)::over;
    }
  }

  Column snapshot() {
    return new Column(
        feature.distance(),
        values.snapshot(),
        owners.snapshot().data(),
        locators.snapshot(),
        hasParts,
        new Indexes(null, filter, null, null),
        Planner.UNPLANNED);
  }
}
