package akin.engine.tree;

import static akin.engine.kernel.Layouts.INT;

import akin.engine.distance.MetricDistance;
import akin.engine.distance.Probe;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Builds a {@link VpTree}. */
public final class VpTreeBuilder {
  /*
   * The vantage point is the sampled row whose distances to other sampled rows spread most. Rows are
   * split by their rank in distance from it, not by a radius, so that duplicates cannot unbalance
   * the tree; the two shells then merely touch.
   */
  private static final int MAX_SAMPLE = 24;

  private final Values values;
  private final MetricDistance metric;
  private final SplittableRandom random = new SplittableRandom(0);
  private final int[] rows;
  private final int[] nodes;

  /** The bits of a distance as a float, above a row; as longs these sort by distance. */
  private final long[] keys;

  private VpTreeBuilder(Values values, MetricDistance metric) {
    this.values = values;
    this.metric = metric;
    this.rows = IntStream.range(0, values.rows()).toArray();
    this.keys = new long[rows.length];
    int nodeCount = 1;
    for (int size = rows.length; size > VpTree.LEAF; size /= 2) {
      nodeCount = 2 * nodeCount + 1;
    }
    this.nodes = new int[nodeCount * VpTree.INTS_PER_NODE];
  }

  /** Returns the tree of one or more rows, in memory. */
  public static VpTree build(Values values, MetricDistance metric) {
    VpTreeBuilder builder = new VpTreeBuilder(values, metric);
    builder.build(0, 0, values.rows());

    double roundoff =
        IntStream.range(0, values.rows())
            .mapToDouble(row -> metric.roundoff(values.value(row)))
            .max()
            .orElse(0);
    Arena arena = Arena.ofAuto();
    return new VpTree(
        metric,
        arena.allocateFrom(INT, builder.rows),
        arena.allocateFrom(INT, builder.nodes),
        roundoff);
  }

  private void build(int node, int start, int end) {
    nodes[node * VpTree.INTS_PER_NODE] = start;
    nodes[node * VpTree.INTS_PER_NODE + 1] = end;
    if (end - start <= VpTree.LEAF) {
      return;
    }
    int chosen = chooseVantage(start, end);
    int vantage = rows[chosen];
    rows[chosen] = rows[start];
    rows[start] = vantage;
    sortByDistance(vantage, start + 1, end);
    int middle = start + 1 + (end - start - 1) / 2;
    setShell(2 * node + 1, start + 1, middle);
    setShell(2 * node + 2, middle, end);
    build(2 * node + 1, start + 1, middle);
    build(2 * node + 2, middle, end);
  }

  /** Returns a slot. Sampling costs at most half as many distances as the split that follows. */
  private int chooseVantage(int start, int end) {
    int sample = Math.min(MAX_SAMPLE, (int) Math.sqrt((end - start) / 2.0));
    int[] others = random.ints(sample, start, end).map(slot -> rows[slot]).toArray();
    int best = start;
    double bestSpread = -1;
    for (int i = 0; i < sample; i++) {
      int slot = random.nextInt(start, end);
      Probe probe = metric.from(values.value(rows[slot]));
      double sum = 0;
      double squares = 0;
      for (int other : others) {
        double distance = metric.toMetric(probe.distanceTo(values, other));
        sum += distance;
        squares += distance * distance;
      }
      double spread = squares - sum * sum / sample;
      if (spread > bestSpread) {
        bestSpread = spread;
        best = slot;
      }
    }
    return best;
  }

  private void sortByDistance(int vantage, int start, int end) {
    Probe probe = metric.from(values.value(vantage));
    for (int slot = start; slot < end; slot++) {
      float distance = (float) metric.toMetric(probe.distanceTo(values, rows[slot]));
      keys[slot] = (long) Float.floatToRawIntBits(distance) << 32 | rows[slot];
    }
    Arrays.sort(keys, start, end);
    for (int slot = start; slot < end; slot++) {
      rows[slot] = (int) keys[slot];
    }
  }

  /** Widens the shell by one float each way, which undoes the rounding of the keys. */
  private void setShell(int node, int start, int end) {
    float inner = Math.nextDown(Float.intBitsToFloat((int) (keys[start] >>> 32)));
    float outer = Math.nextUp(Float.intBitsToFloat((int) (keys[end - 1] >>> 32)));
    nodes[node * VpTree.INTS_PER_NODE + 2] = Float.floatToRawIntBits(inner);
    nodes[node * VpTree.INTS_PER_NODE + 3] = Float.floatToRawIntBits(outer);
  }
}
