package akin.engine.search;

/** Counts what a query did, for the planner and for metrics. For one thread at a time. */
public final class Work {
  /** True distances computed. */
  public long distances;

  /** VP-tree nodes visited. */
  public long treeNodes;

  /** Bytes of boxes and 4-bit codes read by filters. */
  public long siftedBytes;

  /** Rows that passed a filter's first sieve, and had their 8-bit codes read. */
  public long siftedRows;
}
