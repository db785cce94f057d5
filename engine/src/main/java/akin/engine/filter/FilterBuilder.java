package akin.engine.filter;

import static akin.engine.kernel.NibbleSieve.LEVELS;
import static akin.engine.kernel.NibbleSieve.ROWS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import akin.engine.distance.EuclideanDistance;
import akin.engine.distance.Vectors;
import akin.engine.file.SectionWriter;
import akin.engine.kernel.BoxKernel;
import akin.engine.kernel.NibbleSieve;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Builds a {@link FilterIndex}. Only the leading coordinates of all rows are held at once. */
public final class FilterBuilder {
  private static final int SAMPLE = 2048;

  private final Vectors vectors;
  private final EuclideanDistance distance;
  private final Basis basis;
  private final BlockLayout layout;
  private final Codebook codebook;
  private final float[] errorOfClass = new float[LEVELS];
  private final float[] boxes;

  private FilterBuilder(Vectors vectors, EuclideanDistance distance, Basis basis) {
    this.vectors = vectors;
    this.distance = distance;
    this.basis = basis;
    this.layout = new BlockLayout(basis.width());
    this.boxes = new float[BoxKernel.floats(Math.ceilDiv(vectors.rows(), ROWS))];
    Sample sample = Sample.of(vectors, distance, SAMPLE);
    List<Projection> projected =
        IntStream.range(0, sample.size())
            .mapToObj(i -> basis.project(sample.vector(i), distance, basis.width()))
            .toList();
    this.codebook = new Codebook(projected, basis.width());
    chooseErrorClasses(projected);
  }

  /** Writes the index's sections, with names that start with {@code prefix}. */
  public static void write(
      Vectors vectors,
      EuclideanDistance distance,
      SharedBasis shared,
      SectionWriter out,
      String prefix)
      throws IOException {
    FilterBuilder builder =
        new FilterBuilder(vectors, distance, shared.suitedTo(vectors, distance));
    int[] order = builder.orderRows();
    for (int first = 0; first < order.length; first += ROWS) {
      int[] rows = Arrays.copyOfRange(order, first, Math.min(order.length, first + ROWS));
      out.put(builder.encodeBlock(first / ROWS, rows));
    }
    out.endSection(prefix + FilterIndex.BLOCKS);
    out.putFloats(builder.boxes).endSection(prefix + FilterIndex.BOXES);
    out.putFloats(builder.codebook.levels).endSection(prefix + FilterIndex.LEVELS);
    out.putFloats(builder.codebook.steps).endSection(prefix + FilterIndex.STEPS);
    out.putFloats(builder.errorOfClass).endSection(prefix + FilterIndex.ERRORS);
    builder.basis.write(out, prefix);
  }

  /** Takes quantiles, closer together in the long upper tail. The last class grows to fit all. */
  private void chooseErrorClasses(List<Projection> sample) {
    double[] errors =
        sample.stream().mapToDouble(row -> codebook.encode(row).nibbleError()).sorted().toArray();
    for (int i = 0; i < LEVELS; i++) {
      double above = Math.pow(1 - (i + 1.0) / LEVELS, 2);
      errorOfClass[i] = (float) errors[(int) ((errors.length - 1) * (1 - above))];
    }
  }

  private int classOf(float error) {
    errorOfClass[LEVELS - 1] = Math.max(errorOfClass[LEVELS - 1], error);
    int errorClass = 0;
    while (errorOfClass[errorClass] < error) {
      errorClass++;
    }
    return errorClass;
  }

  private int[] orderRows() {
    int leading = BlockOrder.COORDINATES;
    float[] points = new float[vectors.rows() * leading];
    for (int row = 0; row < vectors.rows(); row++) {
      float[] point = basis.project(vectors.get(row), distance, leading).coordinates();
      System.arraycopy(point, 0, points, row * leading, leading);
    }
    return BlockOrder.of(points);
  }

  private byte[] encodeBlock(int block, int[] rows) {
    ByteBuffer bytes = ByteBuffer.allocate(layout.bytes()).order(LITTLE_ENDIAN);
    List<Projection> projected =
        Arrays.stream(rows)
            .mapToObj(row -> basis.project(vectors.get(row), distance, basis.width()))
            .toList();
    for (int slot = 0; slot < rows.length; slot++) {
      Codebook.Coded coded = codebook.encode(projected.get(slot));
      NibbleSieve.set(bytes.array(), slot, classOf(coded.nibbleError()), coded.nibbles());
      int at = layout.codesOffset(slot);
      bytes.put(at, coded.bytes());
      bytes.putFloat(at + layout.errorOffset(), coded.byteError());
      bytes.putInt(at + layout.rowOffset(), rows[slot]);
    }
    setBox(block, projected);
    return bytes.array();
  }

  private void setBox(int block, List<Projection> rows) {
    for (int j = 0; j < BoxKernel.COORDINATES; j++) {
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (Projection row : rows) {
        low = Math.min(low, row.coordinates()[j]);
        high = Math.max(high, row.coordinates()[j]);
      }
      float centre = (float) ((low + high) / 2);
      double reach = 0;
      for (Projection row : rows) {
        reach = Math.max(reach, Math.abs((double) row.coordinates()[j] - centre) + row.slack());
      }
      // The margin covers the kernel's rounding of |point - centre|, which scales with the box.
      BoxKernel.set(boxes, block, j, centre, Codebook.atLeast(reach * (1 + 0x1p-20)));
    }
  }
}
