package akin.engine.distance.emd;

import java.util.Arrays;

/** The routes that a transport plan uses: a rooted tree over its sources and sinks. */
final class Basis {
  static final int NONE = -1;

  final int[] parent;
  final int[] depth;

  /** What moves between a node and its parent. */
  final long[] flow;

  /** A route in the tree costs its source's potential less its sink's. */
  final long[] potential;

  private final int[] firstChild;
  private final int[] next;
  private final int[] previous;

  Basis(int nodes) {
    parent = new int[nodes];
    depth = new int[nodes];
    flow = new long[nodes];
    potential = new long[nodes];
    firstChild = new int[nodes];
    next = new int[nodes];
    previous = new int[nodes];
  }

  void clear(int nodes) {
    Arrays.fill(firstChild, 0, nodes, NONE);
  }

  void attach(int node, int above, long amount) {
    parent[node] = above;
    flow[node] = amount;
    int sibling = firstChild[above];
    next[node] = sibling;
    previous[node] = NONE;
    if (sibling != NONE) {
      previous[sibling] = node;
    }
    firstChild[above] = node;
  }

  private void detach(int node) {
    if (previous[node] == NONE) {
      firstChild[parent[node]] = next[node];
    } else {
      next[previous[node]] = next[node];
    }
    if (next[node] != NONE) {
      previous[next[node]] = previous[node];
    }
  }

  /**
   * Cuts off the subtree of {@code cut}, and hangs it from {@code anchor} by its node {@code top}.
   * The potentials in it rise by {@code shift}.
   */
  void rehang(int cut, int top, int anchor, long amount, long shift) {
    int above = anchor;
    long carried = amount;
    for (int node = top; above != cut; ) {
      int oldParent = parent[node];
      long oldFlow = flow[node];
      detach(node);
      attach(node, above, carried);
      above = node;
      carried = oldFlow;
      node = oldParent;
    }
    for (int node = top; node != NONE; node = after(node, top)) {
      depth[node] = depth[parent[node]] + 1;
      potential[node] += shift;
    }
  }

  /** Walks the subtree of {@code top}, parents first. */
  int after(int node, int top) {
    if (firstChild[node] != NONE) {
      return firstChild[node];
    }
    for (int at = node; at != top; at = parent[at]) {
      if (next[at] != NONE) {
        return next[at];
      }
    }
    return NONE;
  }
}
