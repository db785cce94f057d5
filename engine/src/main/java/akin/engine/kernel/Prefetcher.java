package akin.engine.kernel;

import static akin.engine.kernel.Layouts.BYTE;

import java.lang.foreign.MemorySegment;

/**
 * Pulls memory into the cache ahead of its use. Java has no prefetch instruction, so this reads a
 * byte of each cache line. Those reads are few instructions apart, so many misses overlap; a kernel
 * does so much for each line that the CPU has only a few in flight.
 */
public final class Prefetcher {
  private static final int LINE = 64;

  /** Keeps the JIT from removing the reads. */
  @SuppressWarnings("unused")
  private int sink;

  /** Fetches {@code length} bytes from each of the first {@code count} offsets. */
  public void touch(MemorySegment memory, long[] offsets, int count, int length) {
    int sum = 0;
    // Across the rows first, so that the hardware's own prefetcher follows all of them at once.
    // Rows of whole lines start at the edge of one.
    for (int line = 0; line < length + (length % LINE == 0 ? 0 : LINE - 1); line += LINE) {
      int at = Math.min(line, length - 1);
      for (int i = 0; i < count; i++) {
        sum += memory.get(BYTE, offsets[i] + at);
      }
    }
    sink += sum;
  }
}
