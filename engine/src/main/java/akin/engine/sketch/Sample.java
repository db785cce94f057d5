package akin.engine.sketch;

import akin.engine.value.Values;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Evenly spaced rows of a segment, to fit things to. */
public record Sample(Values vectors, int size) {
  public static Sample of(Values vectors, int maxSize) {
    return new Sample(vectors, Math.min(maxSize, vectors.rows()));
  }

  /** Returns one coordinate of each point. */
  static float[] column(float[][] points, int coordinate) {
    float[] column = new float[points.length];
    for (int i = 0; i < points.length; i++) {
      column[i] = points[i][coordinate];
    }
    return column;
  }

  public int row(int index) {
    return (int) ((index + 0.5) * vectors.rows() / size);
  }

  public float[] vector(int index) {
    return vectors.floats(row(index));
  }

  public <T> List<T> map(Function<float[], T> function) {
    return IntStream.range(0, size).mapToObj(index -> function.apply(vector(index))).toList();
  }
}
