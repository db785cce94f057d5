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
 * Computes Hamming distances from one query to batches of 64 codes. Codes are stored in groups of
 * 16, word by word, so each lane of a vector sums one code and no lanes are added up.
 */
public final class BitGroups {
  public static final int GROUP = 16;
  public static final int GROUPS_IN_BATCH = 4;
  public static final int BATCH = GROUP * GROUPS_IN_BATCH;

  private static final int LINE = GROUP * Integer.BYTES;

  private final int[] query;
  private final int[] distances = new int[BATCH];

  public BitGroups(int[] query) {
    this.query = query;
  }

  /** Makes room for whole batches. */
  public static MemorySegment allocate(Arena arena, int codes, int words) {
    return arena.allocate((long) Layouts.roundUp(codes, BATCH) * words * Integer.BYTES, LINE);
  }

  public static void put(MemorySegment codes, int slot, int[] code) {
    for (int word = 0; word < code.length; word++) {
      long line = (long) (slot / GROUP) * code.length + word;
      codes.setAtIndex(INT, line * GROUP + slot % GROUP, code[word]);
    }
  }

  public int codeBytes() {
    return query.length * Integer.BYTES;
  }

  /** Measures the batch that starts at a slot. */
  public void measureFrom(MemorySegment codes, int slot) {
    int group = slot / GROUP;
    measure(codes, group, group + 1, group + 2, group + 3, 0);
  }

  /** Measures four listed groups, and returns a bit for each code within a limit. */
  public long measureGroups(MemorySegment codes, int[] groups, int at, int limit) {
    return measure(codes, groups[at], groups[at + 1], groups[at + 2], groups[at + 3], limit);
  }

  /** Returns a distance of the last batch. */
  public int distance(int index) {
    return distances[index];
  }

  /** Returns a bit for each code of the last batch that is within a limit, given its radius. */
  public long reaching(MemorySegment radii, int slot, int limit) {
    long near = 0;
    for (int i = 0; i < BATCH; i += INTS.length()) {
      IntVector radius = load(radii, (long) (slot + i) * Integer.BYTES);
      near |= IntVector.fromArray(INTS, distances, i).sub(radius).compare(LE, limit).toLong() << i;
    }
    return near;
  }

  private long measure(
      MemorySegment codes, int first, int second, int third, int fourth, int limit) {
    long bytes = (long) query.length * LINE;
    long near = 0;
    for (int lane = 0; lane < GROUP; lane += INTS.length()) {
      IntVector a = IntVector.zero(INTS);
      IntVector b = a;
      IntVector c = a;
      IntVector d = a;
      for (int word = 0; word < query.length; word++) {
        long at = (long) word * LINE + (long) lane * Integer.BYTES;
        IntVector bits = IntVector.broadcast(INTS, query[word]);
        a = a.add(load(codes, first * bytes + at).lanewise(XOR, bits).lanewise(BIT_COUNT));
        b = b.add(load(codes, second * bytes + at).lanewise(XOR, bits).lanewise(BIT_COUNT));
        c = c.add(load(codes, third * bytes + at).lanewise(XOR, bits).lanewise(BIT_COUNT));
        d = d.add(load(codes, fourth * bytes + at).lanewise(XOR, bits).lanewise(BIT_COUNT));
      }
      a.intoArray(distances, lane);
      b.intoArray(distances, lane + GROUP);
      c.intoArray(distances, lane + 2 * GROUP);
      d.intoArray(distances, lane + 3 * GROUP);
      near |=
          (a.compare(LE, limit).toLong()
                  | b.compare(LE, limit).toLong() << GROUP
                  | c.compare(LE, limit).toLong() << 2 * GROUP
                  | d.compare(LE, limit).toLong() << 3 * GROUP)
              << lane;
    }
    return near;
  }

  private static IntVector load(MemorySegment memory, long at) {
    return IntVector.fromMemorySegment(INTS, memory, at, LITTLE_ENDIAN);
  }
}
