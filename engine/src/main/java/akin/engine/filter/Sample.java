package akin.engine.filter;

import akin.engine.value.Values;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Evenly spaced rows of a segment, to fit things to. */
record Sample(Values vectors, int size) {
  static Sample of(Values vectors, int maxSize) {
    return new Sample(vectors, Math.min(maxSize, vectors.rows()));
  }

  int row(int index) {
    return (int) ((index + 0.5) * vectors.rows() / size);
  }

  float[] vector(int index) {
    return vectors.floats(row(index));
  }

  <T> List<T> map(Function<float[], T> function) {
    return IntStream.range(0, size).mapToObj(index -> function.apply(vector(index))).toList();
  }
}
