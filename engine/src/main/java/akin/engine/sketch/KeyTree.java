package akin.engine.sketch;

import static akin.engine.kernel.BoxGaps.GROUP;
import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.file.Sections;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.function.Function;

/**
 * A sketch with the arguments of {@link Cells}, for short keys that crowd together, under the norm
 * L2 or LINF. It keeps the keys as floats, and a query reads only those near it.
 */
public final class KeyTree implements Sketch {
  /*
   * A packed R-tree of 16 children to a node, loaded from the top (White and Jain's VAMSplit, SPIE
   * 1996) and searched best first (Hjaltason and Samet, TODS 1999). A key lies in every box above it,
   * and rounding is monotone, so a box's bound is never above that of a row within it.
   */
  private final String name;
  private final Function<Value, float[]> key;
  private final Function<Value, Region> region;

  public KeyTree(String name, Function<Value, float[]> key, Function<Value, Region> region) {
    this.name = name;
    this.key = key;
    this.region = region;
  }

  @Override
  public String name() {
    return name;
  }

  /** Keeps differences finite, and widens none. */
  static float tame(float coordinate) {
    return Math.clamp(coordinate, -0x1p126f, 0x1p126f);
  }

  @Override
  public Map<String, MemorySegment> build(Values values, Arena arena) {
    int length = key.apply(values.value(0)).length;
    KeyLayout layout = new KeyLayout(values.rows(), length);
    MemorySegment nodes = arena.allocate(layout.bytes(), 64);
    try (Arena scratch = Arena.ofConfined()) {
      MemorySegment keys = scratch.allocate(FLOAT, (long) values.rows() * length);
      for (int row = 0; row < values.rows(); row++) {
        float[] coordinates = key.apply(values.value(row));
        for (int j = 0; j < length; j++) {
          keys.setAtIndex(FLOAT, (long) row * length + j, tame(coordinates[j]));
        }
      }
      KeyOrder order = new KeyOrder(keys, values.rows(), length);
      for (int place = 0; place < values.rows(); place++) {
        int row = order.row(place);
        nodes.set(INT, layout.row(place), row);
        for (int j = 0; j < length; j++) {
          nodes.set(FLOAT, layout.lows(0, place / GROUP) + slot(j, place), order.key(row, j));
        }
      }
    }
    for (int level = 1; level < layout.levels(); level++) {
      for (int child = 0; child < layout.entries(level); child++) {
        enclose(nodes, layout, level, child);
      }
    }
    return Map.of("nodes", nodes);
  }

  private static void enclose(MemorySegment nodes, KeyLayout layout, int level, int child) {
    long lows = layout.lows(level - 1, child);
    long highs = layout.highs(level - 1, child);
    int count = layout.children(level - 1, child);
    for (int j = 0; j < layout.length; j++) {
      float low = Float.POSITIVE_INFINITY;
      float high = Float.NEGATIVE_INFINITY;
      for (int i = 0; i < count; i++) {
        low = Math.min(low, nodes.get(FLOAT, lows + slot(j, i)));
        high = Math.max(high, nodes.get(FLOAT, highs + slot(j, i)));
      }
      nodes.set(FLOAT, layout.lows(level, child / GROUP) + slot(j, child), low);
      nodes.set(FLOAT, layout.highs(level, child / GROUP) + slot(j, child), high);
    }
  }

  private static long slot(int coordinate, int entry) {
    return Float.BYTES * ((long) GROUP * coordinate + entry % GROUP);
  }

  @Override
  public RowBounds bounds(Sections sections, Values values, Value query) {
    Region around = region.apply(query);
    KeyLayout layout = new KeyLayout(values.rows(), around.weights().length);
    return new KeyBounds(values, sections.get("nodes"), layout, around);
  }
}
