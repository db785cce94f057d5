package akin.engine.distance.edit;

import static akin.engine.kernel.Layouts.INT;
import static akin.engine.kernel.SlicedEdit.COLUMN_BYTES;

import akin.engine.file.Sections;
import akin.engine.kernel.SlicedEdit;
import akin.engine.sketch.RowBounds;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import com.google.common.primitives.Ints;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The index of the edit distance. Rows lie in blocks by length, so a query reads only those of a
 * length near its own. A block holds its rows' folded symbols in bit planes, from which {@link
 * SlicedEdit} bounds up to 512 rows at once.
 */
final class Slices implements Sketch {
  /** The table of {@link Folding}. */
  static final String CLASSES = "classes";

  /** The rows by rising length, and those lengths. A place in that order is a slot. */
  static final String ROWS = "rows";

  static final String LENGTHS = "lengths";

  /** The first slot of each block, and last the number of rows. */
  static final String STARTS = "starts";

  /** The first column of each block in the planes, or {@link #UNSLICED}. */
  static final String COLUMNS = "columns";

  static final String PLANES = "planes";

  static final int UNSLICED = -1;

  /** Longer strings are bounded by their lengths alone, since a block would take too long. */
  static final int MAX_LENGTH = 8192;

  /** Fewer rows are quicker to measure one by one. */
  private static final int MIN_ROWS = 32;

  @Override
  public String name() {
    return "slices";
  }

  @Override
  public Map<String, MemorySegment> build(Values values, Arena arena) {
    long[] keys = new long[values.rows()];
    Arrays.setAll(keys, row -> (long) CodePoints.count(values, row) << 32 | row);
    Arrays.sort(keys);
    int[] rows = Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
    int[] lengths = Arrays.stream(keys).mapToInt(key -> (int) (key >> 32)).toArray();
    int[] starts = cut(lengths);
    int[] columns = new int[starts.length - 1];
    int total = 0;
    for (int block = 0; block < columns.length; block++) {
      int longest = lengths[starts[block + 1] - 1];
      boolean sliced = starts[block + 1] - starts[block] >= MIN_ROWS && longest <= MAX_LENGTH;
      columns[block] = sliced ? total : UNSLICED;
      total += sliced ? longest : 0;
    }
    Folding folding = Folding.fit(values, arena);
    MemorySegment planes = arena.allocate((long) total * COLUMN_BYTES, 64);
    CodePoints text = new CodePoints();
    for (int block = 0; block < columns.length; block++) {
      for (int slot = starts[block];
          columns[block] != UNSLICED && slot < starts[block + 1];
          slot++) {
        int length = text.read(values, rows[slot]);
        for (int i = 0; i < length; i++) {
          SlicedEdit.put(
              planes, columns[block] + i, slot - starts[block], folding.classOf(text.points()[i]));
        }
      }
    }
    return Map.of(
        CLASSES, folding.classes(),
        ROWS, arena.allocateFrom(INT, rows),
        LENGTHS, arena.allocateFrom(INT, lengths),
        STARTS, arena.allocateFrom(INT, starts),
        COLUMNS, arena.allocateFrom(INT, columns),
        PLANES, planes);
  }

  /** A block ends when it is full, or before its lengths double, which limits the padding. */
  private static int[] cut(int[] lengths) {
    List<Integer> starts = new ArrayList<>(List.of(0));
    for (int slot = 1; slot < lengths.length; slot++) {
      int start = starts.getLast();
      if (slot - start == SlicedEdit.LANES || lengths[slot] > 2 * lengths[start] + 16) {
        starts.add(slot);
      }
    }
    starts.add(lengths.length);
    return Ints.toArray(starts);
  }

  @Override
  public RowBounds bounds(Sections sections, Values values, Value query) {
    return new SliceBounds(sections, CodePoints.of(query));
  }
}
