package akin.engine.distance.bits;

import static akin.engine.distance.bits.Balls.BALL;
import static akin.engine.distance.bits.Balls.BALLS_IN_TILE;
import static akin.engine.distance.bits.Balls.TILE;
import static akin.engine.kernel.BitGroups.BATCH;
import static akin.engine.kernel.BitGroups.GROUPS_IN_BATCH;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.file.Sections;
import akin.engine.kernel.BitGroups;
import akin.engine.search.BoundCursor;
import akin.engine.search.MinHeap;
import akin.engine.search.Work;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/**
 * Walks {@link Balls}: the nearest tiles first, for a cutoff, and then the rest in memory order.
 */
final class BallCursor implements BoundCursor {
  private static final int SEED_TILES = 16;

  /** A step of the sweep passes this many tiles, which the queries of a batch find in the cache. */
  private static final int STEP_TILES = 16;

  private final MemorySegment order;
  private final MemorySegment codes;
  private final MemorySegment centres;
  private final MemorySegment radii;
  private final int rows;
  private final int tiles;
  private final BitGroups kernel;
  private final Work work;
  private final MinHeap nearestTiles = new MinHeap();
  private final BitSet seeded = new BitSet();
  private int seedsLeft;
  private int swept;

  /** The balls that may hold a neighbour; those before {@code taken} are done. */
  private final int[] balls = new int[STEP_TILES * BALLS_IN_TILE];

  private int listed;
  private int taken;

  BallCursor(Sections sections, int rows, BitGroups kernel, Work work) {
    this.order = sections.get(Balls.ROWS);
    this.codes = sections.get(Balls.CODES);
    this.centres = sections.get(Balls.CENTRES);
    this.radii = sections.get(Balls.RADII);
    this.rows = rows;
    this.tiles = Math.ceilDiv(rows, TILE);
    this.kernel = kernel;
    this.work = work;
    this.seedsLeft = Math.min(SEED_TILES, tiles);
    MemorySegment tileCentres = sections.get(Balls.TILES);
    for (int first = 0; first < tiles; first += BATCH) {
      kernel.measureFrom(tileCentres, first);
      for (int i = 0; i < Math.min(BATCH, tiles - first); i++) {
        nearestTiles.add(kernel.distance(i), first + i);
      }
    }
  }

  @Override
  public double lowerBound() {
    return swept == tiles && taken >= listed ? Double.POSITIVE_INFINITY : 0;
  }

  @Override
  public long progress() {
    return (long) (taken < listed ? Math.max(0, swept - 1) : swept) * TILE * kernel.codeBytes();
  }

  @Override
  public void advance(double cutoff, MinHeap candidates) {
    int limit = (int) cutoff;
    if (taken >= listed) {
      listMore(limit);
    }
    // Stops at the first find, which may lower the cutoff.
    for (long near = 0; near == 0 && taken < listed; taken += GROUPS_IN_BATCH) {
      near = kernel.measureGroups(codes, balls, taken, limit);
      for (long bits = near; bits != 0; bits &= bits - 1) {
        int i = Long.numberOfTrailingZeros(bits);
        int slot = balls[taken + i / BALL] * BALL + i % BALL;
        if (taken + i / BALL < listed && slot < rows) {
          candidates.add(kernel.distance(i), order.getAtIndex(INT, slot));
        }
      }
    }
  }

  private void listMore(int limit) {
    listed = 0;
    taken = 0;
    if (seedsLeft > 0) {
      seedsLeft--;
      int tile = nearestTiles.removeLowest();
      seeded.set(tile);
      list(tile, limit);
    } else {
      for (int end = Math.min(tiles, swept + STEP_TILES); swept < end; swept++) {
        if (!seeded.get(swept)) {
          list(swept, limit);
        }
      }
    }
    work.siftedBytes += (long) listed * BALL * kernel.codeBytes();
  }

  private void list(int tile, int limit) {
    int first = tile * BALLS_IN_TILE;
    kernel.measureFrom(centres, first);
    int spare = Math.max(0, first + BALLS_IN_TILE - Math.ceilDiv(rows, BALL));
    for (long near = kernel.reaching(radii, first, limit) & (-1L >>> spare);
        near != 0;
        near &= near - 1) {
      balls[listed++] = first + Long.numberOfTrailingZeros(near);
    }
    work.siftedBytes += (long) BALLS_IN_TILE * (kernel.codeBytes() + Integer.BYTES);
  }
}
