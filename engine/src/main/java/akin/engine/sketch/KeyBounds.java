package akin.engine.sketch;

import static akin.engine.kernel.BoxGaps.GROUP;
import static akin.engine.kernel.Layouts.INT;
import static akin.engine.sketch.KeyLayout.MAX_LEVELS;
import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.kernel.BoxGaps;
import akin.engine.kernel.Prefetcher;
import akin.engine.search.BoundCursor;
import akin.engine.search.MinHeap;
import akin.engine.search.Work;
import akin.engine.sketch.Region.Norm;
import akin.engine.value.Values;
import java.lang.foreign.MemorySegment;

/** One query's bounds from a {@link KeyTree}. */
final class KeyBounds implements RowBounds {
  /** The CPU fetches the rest of a longer row by itself. */
  private static final int PREFETCH_BYTES = 512;

  private final Values values;
  private final MemorySegment nodes;
  private final KeyLayout layout;
  private final BoxGaps gaps;
  private final boolean euclidean;
  private final double shrink;
  private final double slack;
  private final float[] norms = new float[GROUP];

  KeyBounds(Values values, MemorySegment nodes, KeyLayout layout, Region region) {
    checkArgument(region.norm() != Norm.L1, "a key tree takes the norms L2 and LINF");
    this.values = values;
    this.nodes = nodes;
    this.layout = layout;
    float[] low = new float[layout.length];
    float[] high = new float[layout.length];
    for (int j = 0; j < layout.length; j++) { // Wider by the rounding of a row's key.
      low[j] = KeyTree.tame(Math.nextDown(region.low()[j]));
      high[j] = KeyTree.tame(Math.nextUp(region.high()[j]));
    }
    gaps = new BoxGaps(low, high, region.weights());
    euclidean = region.norm() == Norm.L2;
    shrink = 1 - 1e-6 - (layout.length + 8) * 0x1p-24;
    double underflow = layout.length * 0x1p-148;
    slack = region.slack() + (euclidean ? Math.sqrt(underflow) : underflow);
  }

  /** Measures a node's entries, and returns their number. */
  private int visit(int level, int node, Work work) {
    if (euclidean) {
      gaps.squared(nodes, layout.lows(level, node), layout.highs(level, node), norms);
    } else {
      gaps.largest(nodes, layout.lows(level, node), layout.highs(level, node), norms);
    }
    work.siftedBytes += layout.nodeBytes(level);
    return layout.children(level, node);
  }

  private double bound(int entry) {
    float norm = norms[entry] < Float.MAX_VALUE ? norms[entry] : Float.MAX_VALUE;
    double bound = (euclidean ? (float) Math.sqrt(norm) : norm) * shrink;
    return bound > slack ? bound - slack : 0;
  }

  private int row(int leaf, int entry) {
    return nodes.get(INT, layout.row(GROUP * leaf + entry));
  }

  @Override
  public void fill(float[] bounds, Work work) {
    for (int leaf = 0; leaf < layout.entries(1); leaf++) {
      for (int entry = visit(0, leaf, work) - 1; entry >= 0; entry--) {
        bounds[row(leaf, entry)] = (float) bound(entry);
      }
    }
  }

  @Override
  public BoundCursor open(int rows, int wanted, Work work) {
    return new Cursor(work);
  }

  /**
   * Yields the lowest rows a few at a time, and touches them, so that their cache misses overlap.
   */
  private final class Cursor implements BoundCursor {
    private static final int BATCH = 16;
    private static final int MAX_STEPS = 64;

    private final Work work;
    private final MinHeap waitingNodes = new MinHeap();
    private final MinHeap waitingRows = new MinHeap();
    private final Prefetcher prefetcher = new Prefetcher();
    private final long[] offsets = new long[BATCH];

    Cursor(Work work) {
      this.work = work;
      waitingNodes.add(0, layout.levels() - 1);
    }

    @Override
    public double lowerBound() {
      return Math.min(waitingNodes.lowestKey(), waitingRows.lowestKey());
    }

    @Override
    public void advance(double cutoff, MinHeap candidates) {
      int count = 0;
      int bytes = PREFETCH_BYTES;
      for (int step = 0; step < MAX_STEPS && count < BATCH; step++) {
        double bound = lowerBound();
        if (bound > cutoff || bound == Double.POSITIVE_INFINITY) {
          waitingNodes.clear();
          waitingRows.clear();
          break;
        } else if (bound < waitingRows.lowestKey()) {
          expand(waitingNodes.removeLowest(), cutoff);
        } else {
          int row = waitingRows.removeLowest();
          candidates.add(bound, row);
          offsets[count++] = values.offset(row);
          bytes = Math.min(bytes, values.length(row));
        }
      }
      prefetcher.touch(values.data(), offsets, count, bytes);
    }

    private void expand(int next, double cutoff) {
      int level = next % MAX_LEVELS;
      int node = next / MAX_LEVELS;
      int count = visit(level, node, work);
      for (int entry = 0; entry < count; entry++) {
        double bound = bound(entry);
        if (bound <= cutoff && level == 0) {
          waitingRows.add(bound, row(node, entry));
        } else if (bound <= cutoff) {
          waitingNodes.add(bound, (GROUP * node + entry) * MAX_LEVELS + level - 1);
        }
      }
    }
  }
}
