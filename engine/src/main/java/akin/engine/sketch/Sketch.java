package akin.engine.sketch;

import akin.engine.file.Sections;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;

/**
 * The index of a distance: a summary of a column's rows, from which a query gets a lower bound for
 * each without reading it. A sketch holds no rows itself, and any thread may use it.
 */
public interface Sketch {
  /**
   * Names the summary in files and explanations. On one column, sketches of one name must build the
   * same sections, since they share them. A change of their format needs a new name.
   */
  String name();

  /**
   * Summarises one or more rows, as named sections from an arena. Stored ones are aligned to 64.
   */
  Map<String, MemorySegment> build(Values values, Arena arena);

  /** Prepares a query for the rows that the sections were built from. */
  RowBounds bounds(Sections sections, Values values, Value query);
}
