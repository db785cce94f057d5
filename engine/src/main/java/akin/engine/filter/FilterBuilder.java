package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.ABSENT;
import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.distance.Embeddable;
import akin.engine.file.SectionWriter;
import akin.engine.value.Values;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.Arrays;

/** Builds a stored {@link FilterIndex}. The codes are held off the heap until they are written. */
public final class FilterBuilder {
  /**
   * A shared basis is replaced if it leaves more strays than a block, and this share of the rows.
   */
  private static final double MAX_STRAYS = 0.002;

  private final Basis basis;
  private final RowCodes records;
  private final byte[] classes;
  private int strays;

  private FilterBuilder(Values vectors, Basis basis, Arena arena) {
    this.basis = basis;
    this.records = RowCodes.allocate(arena, vectors.rows(), basis);
    this.classes = new byte[vectors.rows()];
    for (int row = 0; row < classes.length; row++) {
      classes[row] = records.encode(vectors, row, basis);
      strays += classes[row] == ABSENT ? 1 : 0;
    }
  }

  /** Writes the index's sections, with names that start with {@code prefix}. */
  public static void write(
      Values vectors, Embeddable distance, SharedBasis shared, SectionWriter out, String prefix)
      throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      Basis earlier = shared.current();
      FilterBuilder builder =
          new FilterBuilder(vectors, shared.suitedTo(vectors, distance, null), arena);
      if (builder.strays > BLOCK + MAX_STRAYS * vectors.rows() && builder.basis.equals(earlier)) {
        builder = new FilterBuilder(vectors, shared.suitedTo(vectors, distance, earlier), arena);
      }
      builder.write(out, prefix + FilterIndex.PREFIX, arena);
    }
  }

  private void write(SectionWriter out, String prefix, Arena arena) throws IOException {
    int[] order = BlockOrder.of(records, classes.length, basis.codebook());
    BlockWriter writer = new BlockWriter(arena, order.length, basis.codebook());
    for (int first = 0; first < order.length; first += BLOCK) {
      int[] rows = Arrays.copyOfRange(order, first, Math.min(order.length, first + BLOCK));
      byte[] blockClasses = new byte[rows.length];
      for (int i = 0; i < rows.length; i++) {
        blockClasses[i] = classes[rows[i]];
        out.put(records.record(rows[i]));
      }
      writer.add(records, rows, blockClasses);
    }
    out.put(new byte[RowCodes.PADDING]).endSection(prefix + FilterIndex.RECORDS);
    writer.blocks.write(out, prefix);
    out.putInts(writer.strays()).endSection(prefix + FilterIndex.STRAYS);
    out.putDoubles(writer.squaredSpread()).endSection(prefix + FilterIndex.SPREAD);
    basis.write(out, prefix);
  }
}
