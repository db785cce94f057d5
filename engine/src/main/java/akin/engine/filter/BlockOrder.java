package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.kernel.ByteCodeKernel;
import akin.engine.kernel.Prefetcher;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Orders rows by repeated two-means splits, so that each block and tile holds rows that lie close.
 */
final class BlockOrder {
  private static final int SAMPLE = 512;
  private static final int ROUNDS = 6;
  private static final int CHUNK = SAMPLE;

  private final RowCodes records;
  private final float[] steps;
  private final int[] rows;
  private final long[] keys;
  private final byte[] codes;
  private final long[] offsets = new long[CHUNK];
  private final float[] toLow = new float[CHUNK];
  private final float[] toHigh = new float[CHUNK];
  private final Prefetcher prefetcher = new Prefetcher();

  private BlockOrder(RowCodes records, int count, Codebook codebook) {
    this.records = records;
    this.steps = Arrays.copyOf(codebook.steps, codebook.leadingWidth);
    this.rows = IntStream.range(0, count).toArray();
    this.keys = new long[count];
    this.codes = new byte[steps.length];
  }

  /** Returns the numbers of the first {@code count} records, in their new order. */
  static int[] of(RowCodes records, int count, Codebook codebook) {
    BlockOrder order = new BlockOrder(records, count, codebook);
    order.split(0, count);
    return order.rows;
  }

  private void split(int start, int end) {
    int unit = end - start > 4 * BLOCK * Blocks.TILE ? BLOCK * Blocks.TILE : BLOCK;
    int units = Math.ceilDiv(end - start, unit);
    if (units <= 1) {
      return;
    }
    float[][] means = twoMeans(start, end);
    int below = 0;
    for (int first = start; first < end; first += CHUNK) {
      below += setKeys(first, Math.min(CHUNK, end - first), means);
    }
    Arrays.sort(keys, start, end);
    for (int slot = start; slot < end; slot++) {
      rows[slot] = (int) keys[slot];
    }
    // Cutting at a unit's edge, never near either end, keeps the depth logarithmic for any data.
    int margin = Math.max(1, units / 8);
    int middle = start + unit * Math.clamp((below + unit / 2) / unit, margin, units - margin);
    split(start, middle);
    split(middle, end);
  }

  /** Keys rows by how much nearer they are to the low mean, and counts those that are. */
  private int setKeys(int first, int count, float[][] means) {
    fetch(rows, first, count);
    measure(means[0], count, toLow);
    measure(means[1], count, toHigh);
    int below = 0;
    for (int i = 0; i < count; i++) {
      int side = Float.floatToRawIntBits(toLow[i] - toHigh[i]);
      below += side >>> 31;
      // Flipping the magnitude of negative floats makes their bits sort as they do.
      keys[first + i] = (long) (side ^ (side >> 31 >>> 1)) << 32 | rows[first + i];
    }
    return below;
  }

  /** Runs on a sample, from the mean and the row farthest from it. */
  private float[][] twoMeans(int start, int end) {
    int size = Math.min(SAMPLE, end - start);
    int[] sample = new int[size];
    Arrays.setAll(sample, i -> rows[start + (int) ((long) i * (end - start) / size)]);
    fetch(sample, 0, size);
    int[] all = new int[steps.length];
    for (int row : sample) {
      add(row, all, 1);
    }
    measure(mean(all, size), size, toLow);
    int farthest = 0;
    for (int i = 0; i < size; i++) {
      farthest = toLow[i] > toLow[farthest] ? i : farthest;
    }
    int[] high = new int[steps.length];
    add(sample[farthest], high, 1);
    float[][] means = {mean(all, size), mean(high, 1)};
    Arrays.fill(high, 0);
    boolean[] isHigh = new boolean[size];
    for (int round = 0; round < ROUNDS; round++) {
      measure(means[0], size, toLow);
      measure(means[1], size, toHigh);
      // A far row alone would keep its cluster to itself, so the first cut is through the middle.
      float cut = round > 0 ? 0 : meanDifference(size);
      int highs = 0;
      for (int i = 0; i < size; i++) {
        if (toLow[i] - toHigh[i] > cut != isHigh[i]) {
          isHigh[i] = !isHigh[i];
          add(sample[i], high, isHigh[i] ? 1 : -1);
        }
        highs += isHigh[i] ? 1 : 0;
      }
      int[] low = new int[steps.length];
      Arrays.setAll(low, j -> all[j] - high[j]);
      means = new float[][] {mean(low, size - highs), mean(high, highs)};
    }
    return means;
  }

  private float meanDifference(int size) {
    float sum = 0;
    for (int i = 0; i < size; i++) {
      sum += toLow[i] - toHigh[i];
    }
    return sum / size;
  }

  private void fetch(int[] indexes, int first, int count) {
    for (int i = 0; i < count; i++) {
      offsets[i] = records.offset(indexes[first + i]);
    }
    prefetcher.touch(records.bytes(), offsets, count, steps.length);
  }

  private void measure(float[] point, int count, float[] squares) {
    ByteCodeKernel.squaredDistances(point, steps, records.bytes(), offsets, count, squares);
  }

  private void add(int row, int[] sums, int sign) {
    records.copyCodes(row, codes);
    for (int j = 0; j < sums.length; j++) {
      sums[j] += sign * codes[j];
    }
  }

  private float[] mean(int[] sums, int count) {
    float[] mean = new float[sums.length];
    for (int j = 0; j < mean.length; j++) {
      mean[j] = sums[j] * steps[j] / Math.max(1, count);
    }
    return mean;
  }
}
