package akin.engine.filter;

import akin.engine.kernel.BoxKernel;
import akin.engine.kernel.Layouts;
import java.lang.foreign.MemorySegment;

/**
 * The order in which a query visits blocks: those with the nearest centres first, for a good cutoff
 * soon, and then the rest as they lie in memory.
 */
final class BlockQueue {
  /** A bucket spans an eighth of an octave of squared distance. */
  private static final int BUCKET_SHIFT = 20;

  private static final int BUCKETS = 64;

  /** About this many blocks are taken out of memory order. */
  private static final int SORTED = 64;

  private final int[] order;
  private final float[] toBox;

  /** For each place in the order, the bits of the least squared distance to a box from there on. */
  private final int[] leastAhead;

  private int next;

  BlockQueue(float[] point, MemorySegment boxes, int blocks) {
    toBox = new float[Layouts.roundUp(blocks, BoxKernel.GROUP)];
    float[] toCentre = new float[toBox.length];
    BoxKernel.measure(point, boxes, toBox, toCentre);
    order = roughlySorted(toCentre, blocks);
    leastAhead = new int[blocks + 1];
    int least = Float.floatToRawIntBits(Float.POSITIVE_INFINITY);
    leastAhead[blocks] = least;
    for (int i = blocks - 1; i >= 0; i--) {
      least = Math.min(least, Float.floatToRawIntBits(toBox[order[i]]));
      leastAhead[i] = least;
    }
  }

  /** A counting sort on the leading bits of floats that are not negative. */
  private static int[] roughlySorted(float[] keys, int count) {
    int lowest = Integer.MAX_VALUE;
    for (int i = 0; i < count; i++) {
      lowest = Math.min(lowest, Float.floatToRawIntBits(keys[i]));
    }
    int[] starts = new int[BUCKETS + 1];
    for (int i = 0; i < count; i++) {
      starts[Math.min(BUCKETS - 1, bucket(keys[i], lowest)) + 1]++;
    }
    int last = 0;
    while (last < BUCKETS - 1 && starts[last] < SORTED) {
      starts[last + 1] += starts[last];
      last++;
    }
    int[] order = new int[count];
    int rest = starts[last];
    for (int i = 0; i < count; i++) {
      int bucket = bucket(keys[i], lowest);
      order[bucket < last ? starts[bucket]++ : rest++] = i;
    }
    return order;
  }

  private static int bucket(float key, int lowest) {
    return (Float.floatToRawIntBits(key) - lowest) >> BUCKET_SHIFT;
  }

  /** Returns the next block whose box is within a squared distance, or -1 if there is none. */
  int poll(double squaredReach) {
    while (next < order.length) {
      int block = order[next++];
      if (toBox[block] <= squaredReach) {
        return block;
      }
    }
    return -1;
  }

  /** Returns the least squared distance to a box that is still to come. */
  float leastAhead() {
    return Float.intBitsToFloat(leastAhead[next]);
  }
}
