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
   * What the sieve's budgets stand for, in the order in which it keeps them.
   *
   * @param rows padding has the number of the rows
   * @param errors infinite for a stray
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Places(int[] rows, float[] errors) {
    static Places of(FilterIndex index) {
      int[] rows = new int[index.blockCount() * BLOCK];
      float[] errors = new float[rows.length];
      for (int slot = 0; slot < rows.length; slot++) {
        int place = NibbleSieve.placeOf(slot);
        int rowClass = index.blocks.nibbles().classOf(slot);
        rows[place] = slot < index.rows() ? index.records.row(slot) : index.rows();
        errors[place] =
            rowClass == NibbleColumns.ABSENT
                ? Float.POSITIVE_INFINITY
                : index.basis.codebook().errorOfClass[rowClass];
      }
      return new Places(rows, errors);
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
    int[] steps = new int[Blocks.TILE * BLOCK];
    for (int first = 0; first < index.blockCount(); first += Blocks.TILE) {
      int count = Math.min(Blocks.TILE, index.blockCount() - first);
      for (int i = 0; i < count; i++) {
        workspace.blocks[i] = first + i;
      }
      sieve.start(nibbles, workspace.blocks, count, ALLOWANCES);
      work.siftedBytes += (long) sieve.bytesAhead() * tables.stages();
      sieve.passAll(nibbles, tables);
      sieve.storeGaps(perRoot, places.errors, first * BLOCK, perError, steps);
      scatter(steps, first * BLOCK, count * BLOCK, boundOfSteps, bounds);
    }
  }

  private void scatter(int[] steps, int first, int count, float[] boundOfSteps, float[] bounds) {
    int[] rows = places.rows;
    for (int i = 0; i < count; i++) {
      bounds[rows[first + i]] = boundOfSteps[steps[i] & (STEPS - 1)];
    }
  }
}
