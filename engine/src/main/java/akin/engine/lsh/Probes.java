package akin.engine.lsh;

import akin.engine.search.MinHeap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The buckets of all tables, nearest to a query first: Lv et al.'s query-directed sequence. */
final class Probes {
  /**
   * A bucket.
   *
   * @param moves how it differs from the query's own: bit 2f for the slot below in function f, and
   *     bit 2f + 1 for the slot above
   */
  record Probe(int table, long key, long moves) {}

  /**
   * A set of moves, as a rest and its dearest move. Each set arises once from the cheapest move, by
   * swapping the dearest for the next ("shift") or adding the next ("expand").
   */
  private record MoveSet(Probe rest, int dearest) {}

  private static final long DOWNWARD = 0x5555_5555_5555_5555L;

  /** For each table its moves, cheapest first, and their squared distances from the query. */
  private final int[][] moves;

  private final double[][] costs;
  private final List<Probe> own = new ArrayList<>();
  private final List<MoveSet> sets = new ArrayList<>();
  private final MinHeap queue = new MinHeap();

  Probes(Hasher hasher, float[] projections) {
    moves = new int[Hasher.TABLES][2 * hasher.functions];
    costs = new double[Hasher.TABLES][2 * hasher.functions];
    for (int table = 0; table < Hasher.TABLES; table++) {
      rankMoves(hasher, projections, table);
      own.add(new Probe(table, hasher.key(projections, table), 0));
      offer(own.getLast(), 0, 0);
    }
  }

  private void rankMoves(Hasher hasher, float[] projections, int table) {
    MinHeap ranked = new MinHeap();
    for (int move = 0; move < moves[table].length; move++) {
      double projection = projections[table * hasher.functions + move / 2];
      double gap = hasher.family.start(hasher.family.slot(projection) + move % 2) - projection;
      ranked.add(gap * gap, move);
    }
    for (int rank = 0; rank < moves[table].length; rank++) {
      costs[table][rank] = ranked.lowestKey();
      moves[table][rank] = ranked.removeLowest();
    }
  }

  /** Returns the next bucket, or null once all that are next to the query's own have been given. */
  @Nullable Probe next() {
    if (!own.isEmpty()) {
      return own.removeLast();
    }
    while (queue.lowestKey() < Double.POSITIVE_INFINITY) {
      double cost = queue.lowestKey();
      MoveSet set = sets.get(queue.removeLowest());
      Probe rest = set.rest();
      offer(rest, cost - costs[rest.table()][set.dearest()], set.dearest() + 1);
      Probe probe = moved(rest, moves[rest.table()][set.dearest()]);
      boolean movesBothWays = (probe.moves() & (probe.moves() >>> 1) & DOWNWARD) != 0;
      if (!movesBothWays) {
        offer(probe, cost, set.dearest() + 1);
        return probe;
      }
    }
    return null;
  }

  private void offer(Probe rest, double restCost, int dearest) {
    if (dearest < costs[rest.table()].length) {
      queue.add(restCost + costs[rest.table()][dearest], sets.size());
      sets.add(new MoveSet(rest, dearest));
    }
  }

  private static Probe moved(Probe probe, int move) {
    long stride = Hasher.stride(move / 2);
    return new Probe(
        probe.table(),
        probe.key() + (move % 2 == 0 ? -stride : stride),
        probe.moves() | (1L << move));
  }
}
