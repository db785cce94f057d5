package akin.engine.distance.geometry;

import static akin.engine.kernel.Layouts.DOUBLE;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.file.Sections;
import akin.engine.search.BoundCursor;
import akin.engine.search.Work;
import akin.engine.sketch.RowBounds;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import com.google.common.collect.Lists;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A packed R-tree over the bounding rectangles of a column. Its nodes lie level by level, from the
 * leaves to the root. An entry is a box and a link: to a node, or the complement of a row.
 */
final class RTree implements Sketch {
  static final int FANOUT = 8;

  /** The link of the spare entries in the last node of a level. */
  static final int NONE = Integer.MAX_VALUE;

  private static final int NODE_BYTES = FANOUT * (Box.BYTES + Integer.BYTES);
  private static final int SIDE_BYTES = FANOUT * Double.BYTES;
  private static final String NODES = "nodes";

  private record Entry(Box box, int link) {}

  @Override
  public String name() {
    return "rtree";
  }

  @Override
  public Map<String, MemorySegment> build(Values values, Arena arena) {
    List<Box> boxes =
        IntStream.range(0, values.rows())
            .mapToObj(row -> Shape.of(values, row).box(Shape.ROOT))
            .toList();
    List<Entry> level =
        Arrays.stream(Packing.order(boxes))
            .mapToObj(row -> new Entry(boxes.get(row), ~row))
            .toList();
    List<List<Entry>> nodes = new ArrayList<>();
    do {
      List<Entry> parents = new ArrayList<>();
      for (List<Entry> node : Lists.partition(level, FANOUT)) {
        Box box = node.stream().map(Entry::box).reduce(Box::union).orElseThrow();
        parents.add(new Entry(box, nodes.size()));
        nodes.add(node);
      }
      level = parents;
    } while (level.size() > 1);
    MemorySegment tree = arena.allocate((long) nodes.size() * NODE_BYTES, 64);
    for (int node = 0; node < nodes.size(); node++) {
      put(tree, node, nodes.get(node));
    }
    return Map.of(NODES, tree);
  }

  private static void put(MemorySegment tree, int node, List<Entry> entries) {
    for (int i = 0; i < FANOUT; i++) {
      Entry entry = i < entries.size() ? entries.get(i) : new Entry(new Box(0, 0, 0, 0), NONE);
      long at = (long) node * NODE_BYTES + (long) i * Double.BYTES;
      tree.set(DOUBLE, at, entry.box().minX());
      tree.set(DOUBLE, at + SIDE_BYTES, entry.box().minY());
      tree.set(DOUBLE, at + 2 * SIDE_BYTES, entry.box().maxX());
      tree.set(DOUBLE, at + 3 * SIDE_BYTES, entry.box().maxY());
      tree.set(INT, linkAt(node, i), entry.link());
    }
  }

  static int nodes(MemorySegment tree) {
    return (int) (tree.byteSize() / NODE_BYTES);
  }

  static Box box(MemorySegment tree, int node, int entry) {
    long at = (long) node * NODE_BYTES + (long) entry * Double.BYTES;
    return new Box(
        tree.get(DOUBLE, at),
        tree.get(DOUBLE, at + SIDE_BYTES),
        tree.get(DOUBLE, at + 2 * SIDE_BYTES),
        tree.get(DOUBLE, at + 3 * SIDE_BYTES));
  }

  static int link(MemorySegment tree, int node, int entry) {
    return tree.get(INT, linkAt(node, entry));
  }

  private static long linkAt(int node, int entry) {
    return (long) node * NODE_BYTES + 4 * SIDE_BYTES + (long) entry * Integer.BYTES;
  }

  @Override
  public RowBounds bounds(Sections sections, Values values, Value query) {
    MemorySegment tree = sections.get(NODES);
    Box target = Shape.of(query).box(Shape.ROOT);
    return new RowBounds() {
      @Override
      public void fill(float[] bounds, Work work) {
        for (int slot = 0; slot < values.rows(); slot++) {
          double gap = Math.sqrt(box(tree, slot / FANOUT, slot % FANOUT).squaredGap(target));
          bounds[~link(tree, slot / FANOUT, slot % FANOUT)] =
              Math.max(0, Math.nextDown((float) gap));
        }
        work.siftedBytes += (long) values.rows() * (NODE_BYTES / FANOUT);
      }

      @Override
      public BoundCursor open(int rows, int wanted, Work work) {
        return new RTreeCursor(tree, target, wanted, work);
      }
    };
  }
}
