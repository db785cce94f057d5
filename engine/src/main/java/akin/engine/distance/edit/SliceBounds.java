package akin.engine.distance.edit;

import static akin.engine.kernel.Layouts.INT;

import akin.engine.file.Sections;
import akin.engine.kernel.SlicedEdit;
import akin.engine.search.BoundCursor;
import akin.engine.search.MinHeap;
import akin.engine.search.Work;
import akin.engine.sketch.RowBounds;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One query's bounds from {@link Slices}. */
final class SliceBounds implements RowBounds {
  private interface Sink {
    void accept(int bound, int row);
  }

  private final MemorySegment rows;
  private final MemorySegment lengths;
  private final MemorySegment starts;
  private final MemorySegment columns;
  private final MemorySegment planes;
  private final int blocks;
  private final int length;

  /** Null if the query is too long. */
  private final @Nullable SlicedEdit kernel;

  SliceBounds(Sections sections, int[] query) {
    rows = sections.get(Slices.ROWS);
    lengths = sections.get(Slices.LENGTHS);
    starts = sections.get(Slices.STARTS);
    columns = sections.get(Slices.COLUMNS);
    planes = sections.get(Slices.PLANES);
    blocks = (int) (columns.byteSize() / Integer.BYTES);
    length = query.length;
    Folding folding = new Folding(sections.get(Slices.CLASSES));
    kernel =
        length > Slices.MAX_LENGTH
            ? null
            : new SlicedEdit(Arrays.stream(query).map(folding::classOf).toArray());
  }

  @Override
  public void fill(float[] bounds, Work work) {
    for (int block = 0; block < blocks; block++) {
      sift(block, Integer.MAX_VALUE, work, (bound, row) -> bounds[row] = bound);
    }
  }

  @Override
  public BoundCursor open(int rows, int wanted, Work work) {
    return new Outwards(work);
  }

  /** Passes on the rows of a block whose bounds are within a limit. The block's own must be. */
  private void sift(int block, int limit, Work work, Sink sink) {
    int start = start(block);
    int count = start(block + 1) - start;
    int column = columns.getAtIndex(INT, block);
    if (kernel == null || column == Slices.UNSLICED) {
      for (int slot = start; slot < start + count; slot++) {
        sink.accept(Math.abs(length - lengthAt(slot)), rows.getAtIndex(INT, slot));
      }
      work.siftedBytes += (long) Integer.BYTES * count;
      return;
    }
    kernel.run(planes, column, shortest(block), longest(block), limit);
    for (int lane = kernel.nextWithin(0); lane < count; lane = kernel.nextWithin(lane + 1)) {
      sink.accept(kernel.distance(lane), rows.getAtIndex(INT, start + lane));
    }
    work.siftedBytes += (long) SlicedEdit.COLUMN_BYTES * longest(block);
  }

  private int start(int block) {
    return starts.getAtIndex(INT, block);
  }

  private int lengthAt(int slot) {
    return lengths.getAtIndex(INT, slot);
  }

  private int shortest(int block) {
    return lengthAt(start(block));
  }

  private int longest(int block) {
    return lengthAt(start(block + 1) - 1);
  }

  /** Takes a block at each step, from the query's length outwards. */
  private final class Outwards implements BoundCursor {
    private final Work work;
    private int shorter;
    private int longer;

    Outwards(Work work) {
      this.work = work;
      for (int end = blocks; longer < end; ) {
        int middle = (longer + end) >>> 1;
        if (longest(middle) < length) {
          longer = middle + 1;
        } else {
          end = middle;
        }
      }
      shorter = longer - 1;
    }

    @Override
    public double lowerBound() {
      return Math.min(gap(shorter), gap(longer));
    }

    /**
     * Never 0: blocks yield in no order and need a cutoff, so their rows must be refined at once.
     */
    @Override
    public long progress() {
      return 1;
    }

    @Override
    public void advance(double cutoff, MinHeap candidates) {
      if (lowerBound() <= Math.min(cutoff, Integer.MAX_VALUE)) {
        int block = gap(shorter) < gap(longer) ? shorter-- : longer++;
        sift(block, (int) cutoff, work, candidates::add);
      } else {
        shorter = -1;
        longer = blocks;
      }
    }

    private double gap(int block) {
      return block < 0 || block == blocks
          ? Double.POSITIVE_INFINITY
          : Math.max(0, Math.max(shortest(block) - length, length - longest(block)));
    }
  }
}
