package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A filter index over the first rows of a write buffer, in the order of their arrival. Queries
 * extend it as they come, so an import that nobody searches pays nothing for it.
 */
public final class GrowingFilter {
  /** Bounds the delay to one query. Coding a row costs as much as some tens of true distances. */
  private static final int BLOCKS_PER_QUERY = 2;

  private final SharedBasis shared;
  private final Arena arena;
  private final int capacity;
  private final ReentrantLock extending = new ReentrantLock();
  private @Nullable BlockWriter writer;
  private volatile @Nullable FilterIndex index;

  /** Will code up to {@code capacity} rows, into memory from an arena that queries keep open. */
  public GrowingFilter(SharedBasis shared, Arena arena, int capacity) {
    this.shared = shared;
    this.arena = arena;
    this.capacity = capacity;
  }

  /** Returns an index of some of the first rows, or null if there is none yet. */
  public @Nullable FilterIndex over(Values vectors) {
    for (int i = 0; i < BLOCKS_PER_QUERY && isBehind(vectors) && extending.tryLock(); i++) {
      try {
        extend(vectors);
      } finally {
        extending.unlock();
      }
    }
    FilterIndex latest = index;
    return latest == null ? null : latest.upTo(vectors.rows() / BLOCK * BLOCK);
  }

  private boolean isBehind(Values vectors) {
    FilterIndex latest = index;
    return (latest == null ? 0 : latest.rows()) + BLOCK <= Math.min(capacity, vectors.rows());
  }

  private void extend(Values vectors) {
    FilterIndex latest = index;
    Basis basis = latest != null ? latest.basis : shared.current();
    if (basis == null || !isBehind(vectors)) {
      return;
    }
    if (writer == null || latest == null) {
      writer = new BlockWriter(arena, capacity, basis.codebook());
    }
    RowCodes records = latest != null ? latest.records : RowCodes.allocate(arena, capacity, basis);
    int first = latest != null ? latest.rows() : 0;
    byte[] classes = new byte[BLOCK];
    for (int i = 0; i < BLOCK; i++) {
      classes[i] = records.encode(vectors, first + i, basis);
    }
    writer.add(records, IntStream.range(first, first + BLOCK).toArray(), classes);
    index =
        new FilterIndex(
            basis, first + BLOCK, records, writer.blocks, writer.strays(), writer.squaredSpread());
  }
}
