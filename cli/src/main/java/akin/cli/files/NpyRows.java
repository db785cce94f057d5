package akin.cli.files;

import static akin.v1.FeatureKind.FEATURE_KIND_BITS;
import static akin.v1.FeatureKind.FEATURE_KIND_SERIES;

import akin.common.Limits;
import akin.v1.FeatureKind;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Reads a NumPy array as vectors, series or bits. */
final class NpyRows {
  private NpyRows() {}

  static Rows read(Path file, FeatureSchema wanted) throws IOException {
    FeatureKind kind = wanted.getKind();
    if (kind == FEATURE_KIND_SERIES) {
      return rows(
          new NpyFile(file, Limits.ITEM_BYTES / Float.BYTES), 0, row -> Parts.of(kind, row));
    }
    NpyFile array = new NpyFile(file);
    if (kind == FEATURE_KIND_BITS && isPacked(array, wanted.getDimension())) {
      boolean fits = Math.ceilDiv(wanted.getDimension(), Byte.SIZE) == array.columns();
      return rows(
          array, fits ? wanted.getDimension() : Byte.SIZE * array.columns(), NpyRows::packed);
    }
    return rows(array, array.columns(), row -> Parts.of(kind, row));
  }

  /** Bytes that are all 0 or 1 give the same distances, whether they are taken as packed or not. */
  private static boolean isPacked(NpyFile array, int dimension) {
    return array.holdsBytes()
        && (dimension > 0
            ? dimension != array.columns()
            : LongStream.range(0, array.rows())
                .anyMatch(row -> Arrays.stream(array.doubles(row)).anyMatch(value -> value > 1)));
  }

  private static FeatureValue packed(double[] row) {
    byte[] bytes = new byte[row.length];
    for (int i = 0; i < row.length; i++) {
      bytes[i] = (byte) (int) row[i];
    }
    return Parts.packed(bytes);
  }

  private static Rows rows(NpyFile array, int dimension, Function<double[], FeatureValue> value) {
    return new Rows(
        LongStream.range(0, array.rows())
            .mapToObj(
                row ->
                    new Row(
                        row,
                        "row " + row,
                        () -> Parts.item(value.apply(array.doubles(row))).build()))
            .iterator(),
        dimension,
        array.rows());
  }
}
