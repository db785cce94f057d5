package akin.engine.filter;

import java.util.Arrays;
import akin.engine.kernel.NibbleColumns;
import akin.engine.kernel.NibbleSieve;
import akin.engine.kernel.NibbleTables;
import akin.engine.sketch.RowBounds;
import akin.engine.search.Work;
import static akin.engine.kernel.NibbleSieve.MAX_ALLOWANCE;
import static akin.engine.kernel.NibbleSieve.ALLOWANCE_UNIT;
import static akin.engine.kernel.NibbleColumns.BLOCK;
/** Bounds every row of a {@link FilterIndex} by its 4-bit codes, for a search without a cutoff. */
final class CodeBounds implements RowBounds {
  /** Sums saturate at the mean square from the query to a row, times this. */
  private static final double RANGE = 1.5;

  private static final int FULL = MAX_ALLOWANCE * ALLOWANCE_UNIT;
  private static final byte[] ALLOWANCES = new byte[NibbleColumns.LEVELS];

  static {
    Arrays.fill(ALLOWANCES, NibbleColumns.ABSENT + 1, ALLOWANCES.length, (byte) MAX_ALLOWANCE);
  }

  private final FilterIndex index;
  private final CodedQuery query;
  private final Workspace workspace;

  CodeBounds(FilterIndex index, FilterQuery query) {
    this.index = index;
    this.query = query.in(index.basis);
    this.workspace = query.batch.workspace;
  }

  @Override
  public void fill(float[] bounds, Work work) {
    Codebook codebook = query.codebook;
    double scale = FULL / (RANGE * query.usualSquare(codebook.sievedWidth) + 1e-6);
    NibbleTables tables = query.rowTablesAt(scale);
    NibbleColumns nibbles = index.blocks.nibbles();
    NibbleSieve sieve = workspace.sieve;
    int[] rows = index.rowOfSlot();
    for (int first = 0; first < index.blockCount(); first += Blocks.TILE) {
      int count = Math.min(Blocks.TILE, index.blockCount() - first);
      for (int i = 0; i < count; i++) {
        workspace.blocks[i] = first + i;
      }
      sieve.start(nibbles, workspace.blocks, count, ALLOWANCES);
      work.siftedBytes += (long) sieve.bytesAhead() * tables.stages();
      sieve.passAll(nibbles, tables);
      for (int slot = first * BLOCK, i = 0; i < count * BLOCK && slot < rows.length; i++, slot++) {
        double error = codebook.errorOfClass[nibbles.classOf(slot)];
        bounds[rows[slot]] = roundDown(query.gap((FULL - sieve.budget(i)) / scale, error));
      }
    }
    for (int slot : index.strays) {
      bounds[rows[slot]] = roundDown(0);
    }
  }

  private float roundDown(double gap) {
    return Math.nextDown((float) query.bound(gap));
  }
}
