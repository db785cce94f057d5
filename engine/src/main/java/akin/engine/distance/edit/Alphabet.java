package akin.engine.distance.edit;

import java.util.HashMap;
import java.util.Map;

/** Numbers the distinct code points of a query from 1. All others are symbol 0. */
final class Alphabet {
  private final int[] ascii = new int[128];
  private final Map<Integer, Integer> others = new HashMap<>();
  private int size = 1;

  Alphabet(int[] points) {
    for (int point : points) {
      if (symbol(point) != 0) {
        continue;
      }
      if (point < ascii.length) {
        ascii[point] = size++;
      } else {
        others.put(point, size++);
      }
    }
  }

  /** Returns the number of symbols, with 0. */
  int size() {
    return size;
  }

  /** Replaces the first code points of an array by their symbols. */
  void translate(int[] points, int length) {
    for (int i = 0; i < length; i++) {
      points[i] = symbol(points[i]);
    }
  }

  private int symbol(int point) {
    return point < ascii.length ? ascii[point] : others.getOrDefault(point, 0);
  }
}
