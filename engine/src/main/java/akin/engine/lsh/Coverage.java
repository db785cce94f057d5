package akin.engine.lsh;

import akin.engine.lsh.Probes.Probe;
import java.util.ArrayList;
import java.util.List;

/** The chance that an item at a given distance from the query lies in a bucket that was read. */
final class Coverage {
  /** The chances are worked out anew once the distance has fallen to this share. */
  private static final double STALE = 0.99;

  /** Rounding moves a float projection by up to about this share of the largest. */
  private static final double ROUNDOFF = 0x1p-18;

  private final Hasher hasher;
  private final float[] projections;
  private final double noise;
  private final List<Probe> probes = new ArrayList<>();

  /** For each table, the chances of the query's own bucket and of all that were read. */
  private final double[] own = new double[Hasher.TABLES];

  private final double[] read = new double[Hasher.TABLES];

  /** For each table and move, the factor by which the move changes a bucket's chance. */
  private final double[][] factors;

  private double gap = Double.POSITIVE_INFINITY;

  Coverage(Hasher hasher, float[] projections) {
    this.hasher = hasher;
    this.projections = projections;
    this.factors = new double[Hasher.TABLES][2 * hasher.functions];
    double largest = 1;
    for (float projection : projections) {
      largest = Math.max(largest, Math.abs(projection));
    }
    this.noise = ROUNDOFF * largest;
  }

  void add(Probe probe) {
    probes.add(probe);
    count(probe);
  }

  /** Takes a distance that does not rise from call to call. At infinity the chance is 0. */
  double at(double distance) {
    if (hasher.gap(distance) < STALE * gap) {
      gap = hasher.gap(distance);
      for (int table = 0; table < Hasher.TABLES; table++) {
        reset(table);
      }
      probes.forEach(this::count);
    }
    double missed = 1;
    for (double chance : read) {
      missed *= 1 - chance;
    }
    return 1 - missed;
  }

  private void reset(int table) {
    HashFamily family = hasher.family;
    double deviation = family.deviation(gap) + noise;
    read[table] = 0;
    own[table] = 1;
    for (int function = 0; function < hasher.functions; function++) {
      double projection = projections[table * hasher.functions + function];
      long slot = family.slot(projection);
      double mean = family.mean(projection, gap);
      double stay = family.chance(slot, mean, deviation);
      own[table] *= stay;
      for (int up = 0; up < 2; up++) {
        factors[table][2 * function + up] =
            stay > 0 ? family.chance(slot + 2L * up - 1, mean, deviation) / stay : 0;
      }
    }
  }

  private void count(Probe probe) {
    double chance = own[probe.table()];
    for (long moves = probe.moves(); moves != 0; moves &= moves - 1) {
      chance *= factors[probe.table()][Long.numberOfTrailingZeros(moves)];
    }
    read[probe.table()] += chance;
  }
}
