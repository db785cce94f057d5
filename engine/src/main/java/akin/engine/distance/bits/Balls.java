package akin.engine.distance.bits;

import static akin.engine.kernel.Layouts.INT;

import akin.engine.file.Sections;
import akin.engine.kernel.BitGroups;
import akin.engine.search.BoundCursor;
import akin.engine.search.Work;
import akin.engine.sketch.RowBounds;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;

/**
 * The index of the Hamming distance. Similar codes lie together in balls of 16, and balls in tiles
 * of 64. No row is nearer than its ball's centre less the radius, so a query skips most balls of
 * clustered codes. It measures the rest whole, so the bounds of rows are their distances.
 */
final class Balls implements Sketch {
  static final int BALL = BitGroups.GROUP;
  static final int BALLS_IN_TILE = BitGroups.BATCH;
  static final int TILE = BALL * BALLS_IN_TILE;

  /** The row in each slot, and its code. */
  static final String ROWS = "rows";

  static final String CODES = "codes";

  /** The centre and the radius of each ball. */
  static final String CENTRES = "centres";

  static final String RADII = "radii";

  /** The centre of each tile. */
  static final String TILES = "tiles";

  @Override
  public String name() {
    return "balls";
  }

  @Override
  public Map<String, MemorySegment> build(Values values, Arena arena) {
    int rows = values.rows();
    int words = Words.count(values.width());
    int tiles = Math.ceilDiv(rows, TILE);
    Clustering clusters = new Clustering(values, BALL, TILE);
    MemorySegment codes = BitGroups.allocate(arena, rows, words);
    MemorySegment centres = BitGroups.allocate(arena, tiles * BALLS_IN_TILE, words);
    MemorySegment radii = BitGroups.allocate(arena, tiles * BALLS_IN_TILE, 1);
    MemorySegment tileCentres = BitGroups.allocate(arena, tiles, words);
    for (int slot = 0; slot < rows; slot++) {
      BitGroups.put(codes, slot, clusters.code(slot));
      if (slot % BALL == 0) {
        int end = Math.min(rows, slot + BALL);
        int[] centre = clusters.centre(slot, end);
        BitGroups.put(centres, slot / BALL, centre);
        radii.setAtIndex(INT, slot / BALL, clusters.radius(centre, slot, end));
      }
      if (slot % TILE == 0) {
        BitGroups.put(tileCentres, slot / TILE, clusters.centre(slot, Math.min(rows, slot + TILE)));
      }
    }
    MemorySegment order = arena.allocateFrom(INT, clusters.order());
    return Map.of(ROWS, order, CODES, codes, CENTRES, centres, RADII, radii, TILES, tileCentres);
  }

  @Override
  public RowBounds bounds(Sections sections, Values values, Value query) {
    BitGroups kernel = new BitGroups(Words.of(query));
    return new RowBounds() {
      @Override
      public void fill(float[] bounds, Work work) {
        MemorySegment order = sections.get(ROWS);
        MemorySegment codes = sections.get(CODES);
        for (int first = 0; first < values.rows(); first += BitGroups.BATCH) {
          kernel.measureFrom(codes, first);
          for (int i = 0; i < Math.min(BitGroups.BATCH, values.rows() - first); i++) {
            bounds[order.getAtIndex(INT, first + i)] = kernel.distance(i);
          }
        }
        work.siftedBytes += codes.byteSize();
      }

      @Override
      public BoundCursor open(int rows, int wanted, Work work) {
        return new BallCursor(sections, rows, kernel, work);
      }
    };
  }
}
