package akin.engine.tree;

import static akin.engine.kernel.Layouts.DOUBLE;
import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.distance.MetricDistance;
import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.search.Work;
import akin.engine.value.Value;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/**
 * A VP-tree.
 *
 * <p>The tree is balanced, so node n has children 2n + 1 and 2n + 2, and covers a run of slots in a
 * permutation of the rows. The first slot of an inner node is its vantage point. A node's record
 * holds its run and its shell: the least and greatest metric distance of its rows from its parent's
 * vantage point.
 */
public final class VpTree {
  /** A node of at most this many rows is a leaf. */
  static final int LEAF = 8;

  /** First slot, end slot, and the bits of two floats for the shell. */
  static final int INTS_PER_NODE = 4;

  private static final String ROWS = "tree.rows";
  private static final String NODES = "tree.nodes";
  private static final String ROUNDOFF = "tree.roundoff";

  private final MetricDistance distance;
  private final MemorySegment rows;
  private final MemorySegment nodes;
  private final double largestRoundoff;

  VpTree(MetricDistance distance, MemorySegment rows, MemorySegment nodes, double largestRoundoff) {
    this.distance = distance;
    this.rows = rows;
    this.nodes = nodes;
    this.largestRoundoff = largestRoundoff;
  }

  /** Returns the tree whose sections start with {@code prefix}. */
  public static VpTree read(Sections sections, String prefix, MetricDistance distance) {
    return new VpTree(
        distance,
        sections.get(prefix + ROWS),
        sections.get(prefix + NODES),
        sections.get(prefix + ROUNDOFF).get(DOUBLE, 0));
  }

  /** Writes the tree's sections, with names that start with {@code prefix}. */
  public void write(SectionWriter out, String prefix) throws IOException {
    out.put(rows).endSection(prefix + ROWS);
    out.put(nodes).endSection(prefix + NODES);
    out.putDoubles(largestRoundoff).endSection(prefix + ROUNDOFF);
  }

  public RankingCursor open(Value query, Refiner refiner, Work work) {
    // A bound rests on three computed distances: query to vantage, vantage to row, query to row.
    double slack = 2 * distance.roundoff(query) + 4 * largestRoundoff;
    return new VpTreeCursor(this, distance, slack, refiner, work);
  }

  int row(int slot) {
    return rows.getAtIndex(INT, slot);
  }

  int start(int node) {
    return nodes.getAtIndex(INT, (long) INTS_PER_NODE * node);
  }

  int end(int node) {
    return nodes.getAtIndex(INT, (long) INTS_PER_NODE * node + 1);
  }

  /** Returns how far a point lies outside a node's shell, given its distance from the vantage. */
  double gap(int node, double fromVantage) {
    float inner = nodes.getAtIndex(FLOAT, (long) INTS_PER_NODE * node + 2);
    float outer = nodes.getAtIndex(FLOAT, (long) INTS_PER_NODE * node + 3);
    return Math.max(inner - fromVantage, fromVantage - outer);
  }
}
