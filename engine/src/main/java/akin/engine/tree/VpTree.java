package akin.engine.tree;

import static akin.engine.kernel.Layouts.DOUBLE;
import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Layouts.INT;

import akin.engine.distance.Distance;
import akin.engine.distance.MetricDistance;
import akin.engine.file.Sections;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.search.Work;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A stored VP-tree.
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

  static final String ROWS = "tree.rows";
  static final String NODES = "tree.nodes";
  static final String ROUNDOFF = "tree.roundoff";

  private final MetricDistance distance;
  private final MemorySegment rows;
  private final MemorySegment nodes;
  private final double largestRoundoff;

  private VpTree(Sections sections, String prefix, MetricDistance distance) {
    this.distance = distance;
    this.rows = sections.get(prefix + ROWS);
    this.nodes = sections.get(prefix + NODES);
    this.largestRoundoff = sections.get(prefix + ROUNDOFF).get(DOUBLE, 0);
  }

  /** Returns the tree whose sections start with {@code prefix}, or null if none was built. */
  public static @Nullable VpTree read(Sections sections, String prefix, Distance distance) {
    return sections.has(prefix + ROWS)
        ? new VpTree(sections, prefix, (MetricDistance) distance)
        : null;
  }

  public RankingCursor open(float[] query, Refiner refiner, Work work) {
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
