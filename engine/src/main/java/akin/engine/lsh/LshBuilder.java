package akin.engine.lsh;

import static akin.engine.kernel.Layouts.INT;

import akin.engine.distance.EuclideanDistance;
import akin.engine.file.SectionWriter;
import akin.engine.value.Values;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Writes the sections of an {@link LshIndex}. */
public final class LshBuilder {
  /** With fewer rows, hashing a query would cost as much as a scan. */
  private static final int LEAST_ROWS = 256;

  private LshBuilder() {}

  /** Indexes vectors under a distance that LSH {@link LshIndex#serves}, unless they are few. */
  public static void write(
      Values vectors, EuclideanDistance distance, SectionWriter out, String prefix)
      throws IOException {
    int rows = vectors.rows();
    if (rows < LEAST_ROWS) {
      return;
    }
    Hasher.write(new Proportions(vectors, distance), out, prefix);
    Hasher hasher = new Hasher(out, prefix, distance);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment hashes = arena.allocate(INT, (long) Hasher.TABLES * rows);
      for (int row = 0; row < rows; row++) {
        float[] projections = hasher.project(vectors.floats(row));
        for (int table = 0; table < Hasher.TABLES; table++) {
          hashes.setAtIndex(
              INT, (long) table * rows + row, Buckets.hash(hasher.key(projections, table)));
        }
      }
      for (int table = 0; table < Hasher.TABLES; table++) {
        long first = (long) table * rows;
        Buckets.write(rows, row -> hashes.getAtIndex(INT, first + row), out, prefix, table);
      }
    }
  }
}
