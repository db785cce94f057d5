package akin.engine.store;

import akin.engine.filter.FilterIndex;
import akin.engine.filter.Shortcuts;
import akin.engine.value.Values;
import org.jspecify.annotations.Nullable;

/** Where a column gets its filter index. */
interface ColumnFilter {
  /** Returns an index over the first of a column's vectors, or null if there is none yet. */
  @Nullable FilterIndex over(Values vectors);

  /** Returns what a search for k neighbours may skip and still reach a recall. */
  default Shortcuts shortcuts(Column column, int k, double recall) {
    return Shortcuts.NONE;
  }
}
