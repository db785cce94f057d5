package akin.engine.kernel;

import static akin.engine.kernel.Layouts.INT;
import static akin.engine.kernel.Species.INTS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.IntVector;

/**
 * Computes Hamming distances from a query to blocks of 64 codes. A block is stored word by word, so
 * each lane of a vector sums one code and no lanes are added up. For one thread at a time.
 */
public final class BitBlocks {
  public static final int BLOCK = 64;

  private static final int COLUMN_BYTES = BLOCK * Integer.BYTES;
  private static final int LANES = INTS.length();
  private static final int VECTOR_BYTES = INTS.vectorByteSize();

  private final int[] distances = new int[BLOCK];

  public static long blockBytes(int words) {
    return (long) words * COLUMN_BYTES;
  }

  public static MemorySegment allocate(Arena arena, int codes, int words) {
    return arena.allocate(Math.ceilDiv(codes, BLOCK) * blockBytes(words), 64);
  }

  public static void put(MemorySegment codes, int slot, int[] code) {
    for (int word = 0; word < code.length; word++) {
      long column = (long) (slot / BLOCK) * code.length + word;
      codes.setAtIndex(INT, column * BLOCK + slot % BLOCK, code[word]);
    }
  }

  /** Measures blocks up to the first with a code within a limit, and returns that or the end. */
  public int seek(MemorySegment codes, int from, int to, int[] query, int limit) {
    int block = from;
    while (block < to && !measure(codes, block, query, limit)) {
      block++;
    }
    return block;
  }

  public void measure(MemorySegment codes, int block, int[] query) {
    measure(codes, block, query, Integer.MAX_VALUE);
  }

  /** Returns a bit for each code of the last block that is within a limit. */
  public long within(int limit) {
    long near = 0;
    for (int lane = 0; lane < BLOCK; lane += LANES) {
      near |= IntVector.fromArray(INTS, distances, lane).compare(LE, limit).toLong() << lane;
    }
    return near;
  }

  /** Returns a distance in the last block. */
  public int distance(int lane) {
    return distances[lane];
  }

  private boolean measure(MemorySegment codes, int block, int[] query, int limit) {
    boolean near = false;
    for (int lane = 0; lane < BLOCK; lane += 4 * LANES) {
      IntVector a = IntVector.zero(INTS);
      IntVector b = a;
      IntVector c = a;
      IntVector d = a;
      long at = block * blockBytes(query.length) + (long) lane * Integer.BYTES;
      for (int word : query) {
        IntVector bits = IntVector.broadcast(INTS, word);
        // A slice of a constant size spares each load its own bounds check.
        MemorySegment column = codes.asSlice(at, 4L * VECTOR_BYTES);
        a = a.add(differing(column, 0, bits));
        b = b.add(differing(column, VECTOR_BYTES, bits));
        c = c.add(differing(column, 2L * VECTOR_BYTES, bits));
        d = d.add(differing(column, 3L * VECTOR_BYTES, bits));
        at += COLUMN_BYTES;
      }
      a.intoArray(distances, lane);
      b.intoArray(distances, lane + LANES);
      c.intoArray(distances, lane + 2 * LANES);
      d.intoArray(distances, lane + 3 * LANES);
      near |= a.min(b).min(c.min(d)).compare(LE, limit).anyTrue();
    }
    return near;
  }

  private static IntVector differing(MemorySegment codes, long at, IntVector bits) {
    return IntVector.fromMemorySegment(INTS, codes, at, LITTLE_ENDIAN)
        .lanewise(XOR, bits)
        .lanewise(BIT_COUNT);
  }
}
