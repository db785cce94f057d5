package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.BLOCK;
import static akin.engine.kernel.NibbleSieve.ALLOWANCE_UNIT;
import static akin.engine.kernel.NibbleSieve.MAX_ALLOWANCE;

import akin.engine.kernel.NibbleColumns;
import akin.engine.kernel.NibbleSieve;
import akin.engine.kernel.NibbleTables;
import akin.engine.search.Work;
import akin.engine.sketch.RowBounds;
import java.util.Arrays;

/** Bounds every row of a {@link FilterIndex} by its 4-bit codes, for a search without a cutoff. */
final class CodeBounds implements RowBounds {
  /** Sums saturate at the mean square from the query to a row, times this. */
  private static final double RANGE = 1.5;

  /**
   * Gaps are rounded down to so many steps of that range, and then turned into bounds by a table.
   */
  private static final int STEPS = 1024;

  private static final int FULL = MAX_ALLOWANCE * ALLOWANCE_UNIT;
  private static final byte[] ALLOWANCES = new byte[NibbleColumns.LEVELS];

  static {
    Arrays.fill(ALLOWANCES, (byte) MAX_ALLOWANCE);
  }

  /**
   * How the sieve's budgets are laid out.
   *
   * @param ofRows the place of each row
   * @param errors the error at each place; infinite for a stray
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Places(int[] ofRows, float[] errors) {
    static Places of(FilterIndex index) {
      int[] ofRows = new int[index.rows()];
      float[] errors = new float[index.blockCount() * BLOCK];
      for (int slot = 0; slot < ofRows.length; slot++) {
        int place = NibbleSieve.placeOf(slot);
        int rowClass = index.blocks.nibbles().classOf(slot);
        ofRows[index.records.row(slot)] = place;
        errors[place] =
            rowClass == NibbleColumns.ABSENT
                ? Float.POSITIVE_INFINITY
                : index.basis.codebook().errorOfClass[rowClass];
      }
      return new Places(ofRows, errors);
    }
  }

  private final FilterIndex index;
  private final Places places;
  private final CodedQuery query;
  private final Workspace workspace;

  CodeBounds(FilterIndex index, Places places, FilterQuery query) {
    this.index = index;
    this.places = places;
    this.query = query.in(index.basis);
    this.workspace = query.batch.workspace;
  }

  @Override
  public void fill(float[] bounds, Work work) {
    double range = RANGE * query.usualSquare(query.codebook.sievedWidth) + 1e-6;
    NibbleTables tables = query.rowTablesAt(FULL / range);
    double step = Math.sqrt(range) / STEPS;
    // The margins cover the roundings of the kernel.
    float perRoot = (float) (query.gap(range / FULL, 0) / step * (1 - 0x1p-20));
    float perError = (float) ((1 + 0x1p-20) / step);
    float[] boundOfSteps = new float[STEPS];
    for (int i = 0; i < STEPS; i++) {
      boundOfSteps[i] = Math.nextDown((float) query.bound(i * step));
    }
    NibbleColumns nibbles = index.blocks.nibbles();
    NibbleSieve sieve = workspace.sieve;
    short[] steps = workspace.shorts(places.errors.length);
    for (int first = 0; first < index.blockCount(); first += Blocks.TILE) {
      int count = Math.min(Blocks.TILE, index.blockCount() - first);
      for (int i = 0; i < count; i++) {
        workspace.blocks[i] = first + i;
      }
      sieve.start(nibbles, workspace.blocks, count, ALLOWANCES);
      work.siftedBytes += (long) sieve.bytesAhead() * tables.stages();
      sieve.passAll(nibbles, tables);
      sieve.storeGaps(perRoot, places.errors, first * BLOCK, perError, steps);
    }
    gather(places.ofRows, steps, boundOfSteps, bounds);
  }

  private static void gather(int[] places, short[] steps, float[] boundOfSteps, float[] bounds) {
    for (int row = 0; row < places.length; row++) {
      bounds[row] = boundOfSteps[steps[places[row]] & (STEPS - 1)];
    }
  }
}
