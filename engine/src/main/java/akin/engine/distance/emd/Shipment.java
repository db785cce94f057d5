package akin.engine.distance.emd;

/** What must be moved between a query and one row at a time, in whole units of mass. */
final class Shipment {
  /** The bins that give mass, or those that take it. */
  static final class Side {
    final int[] bins;
    final long[] amounts;
    int count;

    private Side(int dimension) {
      bins = new int[dimension + 1];
      amounts = new long[dimension + 1];
    }
  }

  /** The units in a mass of 1. */
  final double units;

  /** Both sides have the same total. Exchanging the query and the row changes neither. */
  Side sources;

  Side sinks;

  private final boolean sharedMassStays;
  private final long[] querySupport;
  private final long[] queryUnits;

  Shipment(Ground ground, Histogram query) {
    units = units(ground.dimension);
    sources = new Side(ground.dimension);
    sinks = new Side(ground.dimension);
    sharedMassStays = ground.letsSharedMassStay();
    querySupport = query.support;
    queryUnits = new long[ground.dimension];
    for (int bin = 0; bin < queryUnits.length; bin++) {
      queryUnits[bin] = unitsIn(query, bin);
    }
  }

  /** Returns a power of two, of which a long holds more than four for each bin. */
  static long units(int dimension) {
    return (1L << 60) / Integer.highestOneBit(dimension);
  }

  private long unitsIn(Histogram histogram, int bin) {
    return (long) Math.rint(histogram.share(bin) * units);
  }

  /** Sets up the sides, and tells whether anything must move. */
  boolean load(Histogram row) {
    Side giving = sources;
    Side taking = sinks;
    int givers = 0;
    int takers = 0;
    long surplus = 0;
    long firstDifference = 0;
    for (int word = 0; word < querySupport.length; word++) {
      for (long bits = querySupport[word] | row.support[word]; bits != 0; bits &= bits - 1) {
        int bin = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        long held = unitsIn(row, bin);
        long wanted = queryUnits[bin];
        long difference = held - wanted;
        long given = sharedMassStays ? difference : held;
        long taken = sharedMassStays ? -difference : wanted;
        // The signs are as good as random, so a side grows without a branch.
        giving.bins[givers] = bin;
        giving.amounts[givers] = given;
        givers += (int) (-given >>> 63);
        taking.bins[takers] = bin;
        taking.amounts[takers] = taken;
        takers += (int) (-taken >>> 63);
        surplus += difference;
        firstDifference = firstDifference == 0 ? difference : firstDifference;
      }
    }
    giving.count = givers;
    taking.count = takers;
    (surplus < 0 ? giving : taking).amounts[0] += Math.abs(surplus); // What rounding left over.
    if (firstDifference < 0) {
      sources = taking;
      sinks = giving;
    }
    return givers > 0 && takers > 0 && firstDifference != 0;
  }
}
