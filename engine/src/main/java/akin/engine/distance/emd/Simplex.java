package akin.engine.distance.emd;

import static akin.engine.distance.emd.Basis.NONE;

import akin.engine.distance.emd.Shipment.Side;

/** Finds the cheapest way to make a shipment. */
final class Simplex {
  /*
   * The network simplex method, on whole numbers so that no comparison is upset by rounding. Sources
   * are the first nodes, and sinks follow. Amounts are scaled up, then each source gives a crumb more
   * and the last sink takes all the crumbs (Orden, Management Science 1956). No route in any basis is
   * then empty, so each pivot lowers the cost and none can recur. Rounding the flows drops the crumbs.
   */

  /** A pivot takes the best route among at least so many. */
  private static final int BLOCK = 48;

  private final Ground ground;
  private final long[][] wholeCosts;
  private final int crumbBits;
  private final Basis basis;
  private final long[] left;
  private final int[] open;
  private int[] sourceBins = {};
  private int[] sinkBins = {};
  private int sources;
  private int sinks;

  /** Takes the {@link #wholeCosts} of the ground. */
  Simplex(Ground ground, long[][] wholeCosts) {
    this.ground = ground;
    this.wholeCosts = wholeCosts;
    crumbBits = Long.numberOfLeadingZeros(Shipment.units(ground.dimension)) - 1;
    basis = new Basis(2 * ground.dimension);
    left = new long[2 * ground.dimension];
    open = new int[ground.dimension];
  }

  /** Scales the costs as far as the sum along any path in a basis allows. */
  static long[][] wholeCosts(Ground ground) {
    int bits = Long.numberOfTrailingZeros(Shipment.units(ground.dimension));
    int shift = bits - 1 - Math.getExponent(ground.largest);
    long[][] whole = new long[ground.dimension][ground.dimension];
    for (int i = 0; i < whole.length; i++) {
      for (int j = 0; j < whole.length; j++) {
        whole[i][j] = Math.round(Math.scalb(ground.costs[i][j], shift));
      }
    }
    return whole;
  }

  double solve(Shipment shipment) {
    perturb(shipment.sources, shipment.sinks);
    int root = shipGreedily();
    basis.depth[root] = 0;
    basis.potential[root] = 0;
    for (int node = basis.after(root, root); node != NONE; node = basis.after(node, root)) {
      int parent = basis.parent[node];
      long cost = wholeCosts[bin(node)][bin(parent)];
      basis.depth[node] = basis.depth[parent] + 1;
      basis.potential[node] = basis.potential[parent] + (node < sources ? cost : -cost);
    }
    improve();
    double sum = 0;
    for (int node = 0; node < sources + sinks; node++) {
      if (node != root) {
        long amount = (basis.flow[node] + (1L << (crumbBits - 1))) >> crumbBits;
        sum += (double) amount * ground.costs[bin(node)][bin(basis.parent[node])];
      }
    }
    return sum / shipment.units;
  }

  private int bin(int node) {
    return node < sources ? sourceBins[node] : sinkBins[node - sources];
  }

  private void perturb(Side giving, Side taking) {
    sourceBins = giving.bins;
    sinkBins = taking.bins;
    sources = giving.count;
    sinks = taking.count;
    for (int i = 0; i < sources; i++) {
      left[i] = (giving.amounts[i] << crumbBits) + 1;
    }
    for (int j = 0; j < sinks; j++) {
      left[sources + j] = taking.amounts[j] << crumbBits;
      open[j] = j;
    }
    left[sources + sinks - 1] += sources;
  }

  /** Lets each source fill its nearest open sinks. Returns the root of the resulting tree. */
  private int shipGreedily() {
    basis.clear(sources + sinks);
    int openCount = sinks;
    for (int source = 0; source < sources; ) {
      long[] costs = wholeCosts[sourceBins[source]];
      int nearest = 0;
      long least = Long.MAX_VALUE;
      for (int k = 0; k < openCount; k++) {
        long cost = costs[sinkBins[open[k]]];
        nearest = cost < least ? k : nearest;
        least = Math.min(least, cost);
      }
      int sink = sources + open[nearest];
      if (left[sink] < left[source]) {
        basis.attach(sink, source, left[sink]);
        left[source] -= left[sink];
        open[nearest] = open[--openCount];
      } else {
        basis.attach(source, sink, left[source]);
        left[sink] -= left[source++];
      }
    }
    return sources + open[0];
  }

  /** Pivots until a whole round of the sources finds no route that would lower the cost. */
  private void improve() {
    long[] potential = basis.potential;
    int source = 0;
    while (true) {
      long best = 0;
      int from = NONE;
      int to = NONE;
      for (int seen = 0; seen < sources && (best == 0 || seen * sinks < BLOCK); seen++) {
        long[] costs = wholeCosts[sourceBins[source]];
        for (int j = 0; j < sinks; j++) {
          long reduced = costs[sinkBins[j]] + potential[sources + j] - potential[source];
          if (reduced < best) {
            best = reduced;
            from = source;
            to = sources + j;
          }
        }
        source = source + 1 == sources ? 0 : source + 1;
      }
      if (best == 0) {
        return;
      }
      pivot(from, to, best);
    }
  }

  /** Sends mass round the cycle that a new route closes, until another route runs empty. */
  private void pivot(int source, int sink, long reduced) {
    int[] parent = basis.parent;
    long[] flow = basis.flow;
    long amount = Long.MAX_VALUE;
    int cut = NONE;
    int a = source;
    int b = sink;
    while (a != b) {
      if (basis.depth[a] >= basis.depth[b]) {
        if (a < sources && flow[a] < amount) {
          amount = flow[a];
          cut = a;
        }
        a = parent[a];
      } else {
        if (b >= sources && flow[b] < amount) {
          amount = flow[b];
          cut = b;
        }
        b = parent[b];
      }
    }
    send(source, a, -amount);
    send(sink, a, amount);
    if (cut < sources) {
      basis.rehang(cut, source, sink, amount, reduced);
    } else {
      basis.rehang(cut, sink, source, amount, -reduced);
    }
  }

  private void send(int from, int ancestor, long amount) {
    for (int node = from; node != ancestor; node = basis.parent[node]) {
      basis.flow[node] += node < sources ? amount : -amount;
    }
  }
}
