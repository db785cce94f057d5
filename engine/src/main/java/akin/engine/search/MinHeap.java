package akin.engine.search;

import java.util.Arrays;

/** A binary heap of ints under double keys, without boxing. */
public final class MinHeap {
  private double[] keys = new double[64];
  private int[] values = new int[64];
  private int size;

  /** Returns the lowest key, or infinity if the heap is empty. */
  public double lowestKey() {
    return size == 0 ? Double.POSITIVE_INFINITY : keys[0];
  }

  public void add(double key, int value) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    int hole = size++;
    while (hole > 0 && keys[(hole - 1) / 2] > key) {
      hole = move((hole - 1) / 2, hole);
    }
    keys[hole] = key;
    values[hole] = value;
  }

  /** Removes the lowest key and returns its value. */
  public int removeLowest() {
    int lowest = values[0];
    double key = keys[--size];
    int hole = 0;
    for (int child = 1; child < size; child = 2 * hole + 1) {
      // A branch here would be mispredicted half the time. Past the end lies the key itself.
      child += (int) (Double.doubleToRawLongBits(keys[child + 1] - keys[child]) >>> 63);
      if (keys[child] >= key) {
        break;
      }
      hole = move(child, hole);
    }
    move(size, hole);
    return lowest;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public void clear() {
    size = 0;
  }

  private int move(int from, int to) {
    keys[to] = keys[from];
    values[to] = values[from];
    return from;
  }
}
