package akin.engine.filter;

import static akin.engine.kernel.Layouts.DOUBLE;
import static akin.engine.kernel.Layouts.INT;
import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.distance.Distance;
import akin.engine.distance.Embeddable;
import akin.engine.file.Sections;
import akin.engine.search.BoundCursor;
import akin.engine.search.Share;
import akin.engine.search.Work;
import akin.engine.sketch.RowBounds;
import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bounds distances in stages, each finer and dearer than the last: a box around each tile of 64
 * blocks, a box around each block of 64 rows, 4-bit codes, and 8-bit codes.
 */
public final class FilterIndex {
  /*
   * Why no neighbour is lost. The rotation lengthens no distance by more than its gain. A row's codes
   * decode to a point within a stored error e of its projection, so by the triangle inequality
   *
   *   gain * metric(q, x) >= |projected q - decoded x| - e - slack(q),
   *
   * and leaving coordinates out only lowers the right side. The slack of x is part of e. A box holds
   * the decoded 8-bit codes of its rows, and its pad is their largest e. For the 4-bit codes, e is
   * rounded up to that of a class. Strays, which fit no class, skip the boxes and the 4-bit codes.
   * A shared sweep also moves q, and adds the length of that move to e.
   */
  static final String PREFIX = "filter.";
  static final String RECORDS = "records";
  static final String STRAYS = "strays";
  static final String SPREAD = "spread";

  final Basis basis;
  final RowCodes records;
  final Blocks blocks;

  /** Slots, ascending. */
  final int[] strays;

  /** The mean squared distance from a row to its block's centre. */
  final double squaredSpread;

  private final int rows;

  // Only filtered queries and sums need these, so they are not stored.
  private final Supplier<CodeBounds.Places> places =
      Suppliers.memoize(() -> CodeBounds.Places.of(this));
  private final Supplier<int[]> slotOfRow = Suppliers.memoize(this::listSlots);

  FilterIndex(
      Basis basis, int rows, RowCodes records, Blocks blocks, int[] strays, double squaredSpread) {
    this.basis = basis;
    this.rows = rows;
    this.records = records;
    this.blocks = blocks;
    this.strays = strays;
    this.squaredSpread = squaredSpread;
  }

  /** Returns the index whose sections start with {@code column}, or null if none was built. */
  public static @Nullable FilterIndex read(
      Sections sections, String column, int rows, Distance distance, SharedBasis shared) {
    String prefix = column + PREFIX;
    if (!sections.has(prefix + RECORDS)) {
      return null;
    }
    Basis basis = shared.intern(Basis.read(sections, prefix, (Embeddable) distance));
    return new FilterIndex(
        basis,
        rows,
        new RowCodes(sections.get(prefix + RECORDS), RowCodes.recordBytes(basis.rotation().width)),
        Blocks.read(sections, prefix, basis.codebook()),
        sections.get(prefix + STRAYS).toArray(INT),
        sections.get(prefix + SPREAD).get(DOUBLE, 0));
  }

  /** Returns the index of the slots below a whole number of blocks. */
  FilterIndex upTo(int limit) {
    if (limit >= rows) {
      return this;
    }
    int[] fewer = Arrays.stream(strays).filter(slot -> slot < limit).toArray();
    return new FilterIndex(basis, limit, records, blocks, fewer, squaredSpread);
  }

  /** Returns how many rows are indexed; they are the column's first. */
  public int rows() {
    return rows;
  }

  int blockCount() {
    return Math.ceilDiv(rows, BLOCK);
  }

  /** Returns the number of coordinates that the 8-bit codes cover. */
  public int width() {
    return basis.rotation().width;
  }

  /**
   * Opens a cursor.
   *
   * @param wanted how many neighbours the caller is after
   * @param shortcuts what the cursor may skip, for a target recall
   * @param listed the only rows that are wanted, or null for all
   */
  public BoundCursor open(
      FilterQuery query,
      int wanted,
      Share share,
      Shortcuts shortcuts,
      int @Nullable [] listed,
      Work work) {
    work.rejected += listed == null ? 0 : rows - listed.length;
    return new FilterCursor(
        this, query, wanted, share, shortcuts, listed == null ? null : slotsOf(listed), work);
  }

  /** Returns a bit for each slot of some rows, in a long for each block. */
  private long[] slotsOf(int[] listed) {
    int[] slots = slotOfRow.get();
    long[] mask = new long[blockCount()];
    for (int row : listed) {
      mask[slots[row] / BLOCK] |= 1L << (slots[row] % BLOCK);
    }
    return mask;
  }

  /** Prepares a query for bounding all rows. */
  public RowBounds bounds(FilterQuery query) {
    return new CodeBounds(this, places.get(), query);
  }

  private int[] listSlots() {
    int[] slots = new int[rows];
    for (int slot = 0; slot < rows; slot++) {
      slots[records.row(slot)] = slot;
    }
    return slots;
  }
}
