package akin.engine.distance.bits;

import static akin.engine.kernel.BitBlocks.BLOCK;

import akin.engine.kernel.BitBlocks;
import akin.engine.kernel.Layouts;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Groups similar codes by Lloyd's method, with the majority of each bit for the mean. */
final class Clustering {
  /**
   * Clusters hold about this many times the root of the rows. Smaller ones prune a little better,
   * but their reads are too short for the CPU to prefetch.
   */
  private static final int SIZE_PER_ROOT = 3;

  /** All rounds but the last look at this many rows for each cluster. */
  private static final int SAMPLE = 48;

  private static final int ROUNDS = 6;

  /** A byte counts the votes for a bit. */
  private static final int MAX_VOTERS = 255;

  /** One or more rows. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Cluster(int[] centre, int[] rows) {}

  private final Values values;
  private final BitBlocks kernel = new BitBlocks();

  private Clustering(Values values) {
    this.values = values;
  }

  static List<Cluster> of(Values values) {
    Clustering clustering = new Clustering(values);
    int[] all = IntStream.range(0, values.rows()).toArray();
    int count = (int) Math.ceil(Math.sqrt(all.length) / SIZE_PER_ROOT);
    List<Cluster> clusters =
        Arrays.stream(spread(all, count)).mapToObj(clustering::around).toList();
    int[] sample = spread(all, SAMPLE * count);
    for (int round = 1; round <= ROUNDS; round++) {
      clusters = clustering.regroup(clusters, round < ROUNDS ? sample : all);
    }
    return clusters;
  }

  /** Stores the centres as blocks. Spare slots repeat the last. */
  static MemorySegment centres(List<Cluster> clusters, Arena arena) {
    int slots = Layouts.roundUp(clusters.size(), BLOCK);
    MemorySegment centres = BitBlocks.allocate(arena, slots, clusters.getFirst().centre().length);
    for (int slot = 0; slot < slots; slot++) {
      BitBlocks.put(centres, slot, clusters.get(Math.min(slot, clusters.size() - 1)).centre());
    }
    return centres;
  }

  private List<Cluster> regroup(List<Cluster> clusters, int[] rows) {
    List<IntStream.Builder> members = clusters.stream().map(_ -> IntStream.builder()).toList();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment centres = centres(clusters, arena);
      for (int row : rows) {
        members.get(nearest(centres, clusters.size(), Words.of(values, row))).add(row);
      }
    }
    return members.stream()
        .map(builder -> builder.build().toArray())
        .filter(group -> group.length > 0)
        .map(this::around)
        .toList();
  }

  /** Returns the first of the nearest centres. */
  private int nearest(MemorySegment centres, int count, int[] code) {
    int blocks = Math.ceilDiv(count, BLOCK);
    int nearest = 0;
    int limit = Integer.MAX_VALUE;
    for (int block = 0;
        (block = kernel.seek(centres, block, blocks, code, limit)) < blocks;
        block++) {
      for (long nearer; (nearer = kernel.within(limit)) != 0; ) {
        int lane = Long.numberOfTrailingZeros(nearer);
        nearest = block * BLOCK + lane;
        limit = kernel.distance(lane) - 1;
      }
    }
    return nearest;
  }

  private Cluster around(int... rows) {
    int[] voters = spread(rows, MAX_VOTERS);
    int[] centre = new int[Words.count(values.width())];
    for (int word = 0; word < centre.length; word++) {
      int[] votes = new int[Byte.SIZE];
      for (int row : voters) {
        int bits = Words.read(values, row, word);
        for (int shift = 0; shift < Byte.SIZE; shift++) {
          votes[shift] += bits >>> shift & 0x01010101;
        }
      }
      for (int bit = 0; bit < Integer.SIZE; bit++) {
        int ones = votes[bit % Byte.SIZE] >>> (bit - bit % Byte.SIZE) & 0xff;
        centre[word] |= 2 * ones > voters.length ? 1 << bit : 0;
      }
    }
    return new Cluster(centre, rows);
  }

  /** Returns up to so many rows, evenly spaced. */
  private static int[] spread(int[] rows, int most) {
    int[] some = new int[Math.min(most, rows.length)];
    Arrays.setAll(some, i -> rows[(int) ((long) i * rows.length / some.length)]);
    return some;
  }
}
