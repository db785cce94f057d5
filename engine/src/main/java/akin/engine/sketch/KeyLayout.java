package akin.engine.sketch;

import static akin.engine.kernel.BoxGaps.GROUP;

/**
 * Where the nodes of a {@link KeyTree} lie, level by level. Entry e of a level is node e of the one
 * below. A leaf, at level 0, holds its rows' numbers and keys; any other node its entries' lows and
 * highs.
 */
final class KeyLayout {
  static final int MAX_LEVELS = 8;

  private static final long LINE = (long) Float.BYTES * GROUP;

  /** The coordinates of a key. */
  final int length;

  private final int rows;
  private final int levels;
  private final long[] starts = new long[MAX_LEVELS + 1];

  KeyLayout(int rows, int length) {
    this.rows = rows;
    this.length = length;
    int level = 0;
    do {
      starts[level + 1] = starts[level] + entries(level + 1) * nodeBytes(level);
    } while (entries(++level) > 1);
    levels = level;
  }

  /** The last level has one node, the root. */
  int levels() {
    return levels;
  }

  long bytes() {
    return starts[levels];
  }

  int entries(int level) {
    return (int) ((rows - 1L) >> (Integer.numberOfTrailingZeros(GROUP) * level)) + 1;
  }

  int children(int level, int node) {
    return Math.min(GROUP, entries(level) - GROUP * node);
  }

  long nodeBytes(int level) {
    return LINE * (level == 0 ? 1 + length : 2 * length);
  }

  /** Returns where the number of the row at a place among the leaves lies. */
  long row(int place) {
    return place / GROUP * nodeBytes(0) + Integer.BYTES * (long) (place % GROUP);
  }

  long lows(int level, int node) {
    return starts[level] + node * nodeBytes(level) + (level == 0 ? LINE : 0);
  }

  long highs(int level, int node) {
    return lows(level, node) + (level == 0 ? 0 : LINE * length);
  }
}
