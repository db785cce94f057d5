package akin.engine.lsh;

import akin.engine.distance.Distance;
import akin.engine.distance.EuclideanDistance;
import akin.engine.file.Sections;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.search.Work;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A stored multi-probe LSH index. It meets a target recall, and bounds nothing that it skips. */
public final class LshIndex {
  /*
   * After Lv et al., "Multi-Probe LSH" (VLDB 2007): a query reads its own bucket in each table, and
   * then the neighbouring buckets, nearest first (Probes).
   *
   * The paper fixes the number of probes. We stop once an item at the cutoff would have been found
   * with the target's probability, over the random choice of hash functions (Coverage). The true
   * neighbours are no further than the cutoff, so they are at least as likely to have been found. This
   * needs no training, and follows k, deletes, other segments' hits and each query's difficulty.
   */
  final Hasher hasher;
  final List<Buckets> tables;
  final int rows;

  private LshIndex(Sections sections, String prefix, int rows, EuclideanDistance distance) {
    this.hasher = new Hasher(sections, prefix, distance);
    this.tables =
        IntStream.range(0, Hasher.TABLES)
            .mapToObj(table -> new Buckets(sections, prefix, table))
            .toList();
    this.rows = rows;
  }

  /** Tells whether a distance has a family of hash functions. */
  public static boolean serves(Distance distance) {
    return HashFamily.of(distance) != null;
  }

  /** Returns the index whose sections start with {@code prefix}, or null if none was built. */
  public static @Nullable LshIndex read(
      Sections sections, String prefix, int rows, Distance distance) {
    return Buckets.exist(sections, prefix)
        ? new LshIndex(sections, prefix, rows, (EuclideanDistance) distance)
        : null;
  }

  /** Opens a cursor that aims at the recall of the work's tolerance. At 1, it reads every row. */
  public RankingCursor open(float[] query, Refiner refiner, Work work) {
    return new LshCursor(this, hasher.project(query), refiner, work);
  }
}
