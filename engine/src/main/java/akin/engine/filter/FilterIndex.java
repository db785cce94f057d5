package akin.engine.filter;

import static akin.engine.kernel.Layouts.FLOAT;

import akin.engine.distance.Distance;
import akin.engine.distance.EuclideanDistance;
import akin.engine.file.Sections;
import akin.engine.search.BoundCursor;
import akin.engine.search.Work;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A stored filter index. It bounds distances in three stages, each finer and dearer than the last:
 * a box around each block of 64 rows, 4-bit codes, and 8-bit codes.
 */
public final class FilterIndex {
  /*
   * Why no neighbour is lost. The basis lengthens no distance by more than its gain. A row's codes
   * decode to a point within a stored error e of its projection, so by the triangle inequality
   *
   *   gain * metric(q, x) >= |projected q - decoded x| - e - slack(q).
   *
   * The slack of x is part of e and of its block's box. For the 4-bit codes, e is rounded up to one of
   * 16 classes, so that a row's limit is one more table look-up.
   */
  static final String BLOCKS = "filter.blocks";
  static final String BOXES = "filter.boxes";
  static final String LEVELS = "filter.levels";
  static final String STEPS = "filter.steps";
  static final String ERRORS = "filter.errors";

  final EuclideanDistance distance;
  final int rows;
  final Basis basis;
  final BlockLayout layout;
  final MemorySegment blocks;
  final MemorySegment boxes;
  final float[] levels;
  final float[] steps;
  final float[] errorOfClass;

  private FilterIndex(
      Sections sections, String prefix, int rows, EuclideanDistance distance, SharedBasis shared) {
    this.distance = distance;
    this.rows = rows;
    this.basis = shared.intern(Basis.read(sections, prefix));
    this.layout = new BlockLayout(basis.width());
    this.blocks = sections.get(prefix + BLOCKS);
    this.boxes = sections.get(prefix + BOXES);
    this.levels = sections.get(prefix + LEVELS).toArray(FLOAT);
    this.steps = sections.get(prefix + STEPS).toArray(FLOAT);
    this.errorOfClass = sections.get(prefix + ERRORS).toArray(FLOAT);
  }

  /** Returns the index whose sections start with {@code prefix}, or null if none was built. */
  public static @Nullable FilterIndex read(
      Sections sections, String prefix, int rows, Distance distance, SharedBasis shared) {
    return sections.has(prefix + BLOCKS)
        ? new FilterIndex(sections, prefix, rows, (EuclideanDistance) distance, shared)
        : null;
  }

  /** Returns the number of coordinates that the codes cover. */
  public int width() {
    return basis.width();
  }

  public BoundCursor open(FilterQuery query, Work work) {
    return new FilterCursor(this, query.onto(basis, distance), work);
  }
}
