package akin.engine.distance.geometry;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Orders boxes for a packed tree. It halves them again and again across their longer side, at
 * powers of two, so each aligned run of such a length is compact.
 */
final class Packing {
  private final double[] xs;
  private final double[] ys;
  private final int[] order;
  private final long[] keys;

  private Packing(List<Box> boxes) {
    xs = boxes.stream().mapToDouble(box -> box.minX() + box.maxX()).toArray();
    ys = boxes.stream().mapToDouble(box -> box.minY() + box.maxY()).toArray();
    order = IntStream.range(0, boxes.size()).toArray();
    keys = new long[order.length];
  }

  /** Returns the indexes of the boxes, in order. */
  static int[] order(List<Box> boxes) {
    Packing packing = new Packing(boxes);
    packing.split(0, boxes.size());
    return packing.order;
  }

  /** Returns how many of two or more boxes go to the first half. */
  static int firstHalf(int count) {
    return Integer.highestOneBit(count - 1);
  }

  private void split(int from, int to) {
    if (to - from <= 2) {
      return;
    }
    Box spread = centre(from);
    for (int i = from + 1; i < to; i++) {
      spread = spread.union(centre(i));
    }
    double width = spread.maxX() - spread.minX();
    double height = spread.maxY() - spread.minY();
    for (int i = from; i < to; i++) {
      double along = width > height ? xs[order[i]] - spread.minX() : ys[order[i]] - spread.minY();
      // The high bits of a double that is not negative sort as it does.
      keys[i] = (Double.doubleToRawLongBits(along) & -1L << 31) | order[i];
    }
    Arrays.sort(keys, from, to);
    for (int i = from; i < to; i++) {
      order[i] = (int) keys[i] & Integer.MAX_VALUE;
    }
    int middle = from + firstHalf(to - from);
    split(from, middle);
    split(middle, to);
  }

  private Box centre(int at) {
    return new Box(xs[order[at]], ys[order[at]], xs[order[at]], ys[order[at]]);
  }
}
