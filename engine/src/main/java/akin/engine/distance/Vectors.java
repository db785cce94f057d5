package akin.engine.distance;

import static akin.engine.kernel.Layouts.FLOAT;

import java.lang.foreign.MemorySegment;

/**
 * Rows of floats, off the heap.
 *
 * @param data the rows, one after another
 */
public record Vectors(MemorySegment data, int dimension, int rows) {
  public Vectors(MemorySegment data, int dimension) {
    this(data, dimension, Math.toIntExact(data.byteSize() / (4L * dimension)));
  }

  /** Returns the byte at which a row starts. */
  public long offset(int row) {
    return 4L * dimension * row;
  }

  public MemorySegment slice(int row) {
    return data.asSlice(offset(row), 4L * dimension);
  }

  public float[] get(int row) {
    float[] vector = new float[dimension];
    MemorySegment.copy(data, FLOAT, offset(row), vector, 0, dimension);
    return vector;
  }
}
