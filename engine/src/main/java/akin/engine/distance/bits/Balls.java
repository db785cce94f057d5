package akin.engine.distance.bits;

import static akin.engine.kernel.BitBlocks.BLOCK;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.distance.bits.Clustering.Cluster;
import akin.engine.file.Sections;
import akin.engine.kernel.BitBlocks;
import akin.engine.search.BoundCursor;
import akin.engine.search.Work;
import akin.engine.sketch.RowBounds;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The index of the Hamming distance. Similar codes lie together in balls, the farthest from the
 * centre first. No row is nearer to a query than the centre is, less its own radius, so a query
 * reads only the start of each ball. It measures those rows whole: their bounds are their
 * distances.
 */
final class Balls implements Sketch {
  /** The row in each slot, and its code. Each ball fills whole blocks; spare slots have row -1. */
  static final String ROWS = "rows";

  static final String CODES = "codes";

  /** The greatest radius in each block. */
  static final String RADII = "radii";

  /** The centre of each ball. */
  static final String CENTRES = "centres";

  /** The first block of each ball, and last the number of blocks. */
  static final String STARTS = "starts";

  @Override
  public String name() {
    return "balls";
  }

  @Override
  public Map<String, MemorySegment> build(Values values, Arena arena) {
    List<Cluster> balls = Clustering.of(values);
    int[] starts = new int[balls.size() + 1];
    for (int ball = 0; ball < balls.size(); ball++) {
      starts[ball + 1] = starts[ball] + Math.ceilDiv(balls.get(ball).rows().length, BLOCK);
    }
    int blocks = starts[balls.size()];
    MemorySegment rows = arena.allocate(INT, (long) blocks * BLOCK).fill((byte) -1);
    MemorySegment codes = BitBlocks.allocate(arena, blocks * BLOCK, Words.count(values.width()));
    MemorySegment radii = arena.allocate(INT, blocks);
    for (int ball = 0; ball < balls.size(); ball++) {
      int slot = starts[ball] * BLOCK;
      for (long key : farthestFirst(balls.get(ball), values)) {
        if (slot % BLOCK == 0) {
          radii.setAtIndex(INT, slot / BLOCK, (int) -(key >> 32));
        }
        rows.setAtIndex(INT, slot, (int) key);
        BitBlocks.put(codes, slot++, Words.of(values, (int) key));
      }
    }
    return Map.of(
        ROWS, rows,
        CODES, codes,
        RADII, radii,
        CENTRES, Clustering.centres(balls, arena),
        STARTS, arena.allocateFrom(INT, starts));
  }

  /** Returns each row under its negated radius. */
  private static long[] farthestFirst(Cluster ball, Values values) {
    return Arrays.stream(ball.rows())
        .mapToLong(row -> (long) -Words.distance(ball.centre(), values, row) << 32 | row)
        .sorted()
        .toArray();
  }

  @Override
  public RowBounds bounds(Sections sections, Values values, Value query) {
    int[] words = Words.of(query);
    return new RowBounds() {
      @Override
      public void fill(float[] bounds, Work work) {
        MemorySegment rows = sections.get(ROWS);
        MemorySegment codes = sections.get(CODES);
        BitBlocks kernel = new BitBlocks();
        for (int slot = 0; slot < rows.byteSize() / Integer.BYTES; slot++) {
          if (slot % BLOCK == 0) {
            kernel.measure(codes, slot / BLOCK, words);
          }
          int row = rows.getAtIndex(INT, slot);
          if (row >= 0) {
            bounds[row] = kernel.distance(slot % BLOCK);
          }
        }
        work.siftedBytes += codes.byteSize();
      }

      @Override
      public BoundCursor open(int rows, int wanted, Work work) {
        return new BallCursor(sections, words, work);
      }
    };
  }
}
