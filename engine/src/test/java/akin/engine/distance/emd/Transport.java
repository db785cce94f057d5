package akin.engine.distance.emd;

import java.util.Arrays;

/**
 * The textbook solution: send mass along a cheapest path, found by Bellman and Ford, until done.
 */
final class Transport {
  private final int bins;
  private final double[] costs;
  private final double[] supply;
  private final double[] demand;
  private final double[] flow;

  private Transport(double[] costs, float[] from, float[] to) {
    this.bins = from.length;
    this.costs = costs;
    supply = shares(from);
    demand = shares(to);
    flow = new double[bins * bins];
  }

  static double leastCost(double[] costs, float[] from, float[] to) {
    Transport transport = new Transport(costs, from, to);
    for (int sink = 0; sink < from.length; sink++) {
      while (transport.demand[sink] > 0 && Arrays.stream(transport.supply).sum() > 0) {
        transport.sendTo(sink);
      }
    }
    double sum = 0;
    for (int route = 0; route < costs.length; route++) {
      sum += costs[route] * transport.flow[route];
    }
    return sum;
  }

  private static double[] shares(float[] masses) {
    double[] shares = new double[masses.length];
    Arrays.setAll(shares, bin -> masses[bin]);
    double total = Arrays.stream(shares).sum();
    return Arrays.stream(shares).map(mass -> mass / total).toArray();
  }

  private void sendTo(int sink) {
    int[] feeder = new int[bins];
    int[] relieved = new int[bins];
    findPaths(feeder, relieved);
    double amount = demand[sink];
    int source = feeder[sink];
    for (; relieved[source] >= 0; source = feeder[relieved[source]]) {
      amount = Math.min(amount, flow[source * bins + relieved[source]]);
    }
    amount = Math.min(amount, supply[source]);
    supply[source] -= amount;
    demand[sink] -= amount;
    for (int at = sink; at >= 0; at = relieved[feeder[at]]) {
      flow[feeder[at] * bins + at] += amount;
      if (relieved[feeder[at]] >= 0) {
        flow[feeder[at] * bins + relieved[feeder[at]]] -= amount;
      }
    }
  }

  /** Finds the source that feeds each sink, and the sink, if any, that a source then gives less. */
  private void findPaths(int[] feeder, int[] relieved) {
    double margin = 1e-13 * Arrays.stream(costs).max().orElseThrow();
    double[] toSource = new double[bins];
    double[] toSink = new double[bins];
    Arrays.setAll(toSource, bin -> supply[bin] > 0 ? 0 : Double.POSITIVE_INFINITY);
    Arrays.fill(toSink, Double.POSITIVE_INFINITY);
    Arrays.fill(relieved, -1);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = 0; i < bins; i++) {
        for (int j = 0; j < bins; j++) {
          double cost = costs[i * bins + j];
          if (toSource[i] + cost < toSink[j] - margin) {
            toSink[j] = toSource[i] + cost;
            feeder[j] = i;
            changed = true;
          } else if (flow[i * bins + j] > 0 && toSink[j] - cost < toSource[i] - margin) {
            toSource[i] = toSink[j] - cost;
            relieved[i] = j;
            changed = true;
          }
        }
      }
    }
  }
}
