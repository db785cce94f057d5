package akin.extractor.texture;

import akin.extractor.media.Picture;
import java.util.Arrays;

/** One value for each pixel, row by row. Beyond the border, the nearest pixel repeats. */
final class Plane {
  /*
   * The JIT vectorises a loop only if it reads and writes all arrays at the same index. So filters
   * work on shifted copies of the whole plane, which beats a library's scalar convolution.
   */
  private static final Kernel BINOMIAL = Kernel.even(6 / 16f, 4 / 16f, 1 / 16f);

  final int width;
  final int height;
  final float[] values;

  Plane(int width, int height, float[] values) {
    this.width = width;
    this.height = height;
    this.values = values;
  }

  static Plane grey(Picture picture) {
    return new Plane(picture.width(), picture.height(), picture.grey());
  }

  /** Returns 1 if a value is below another, or else 0. A branch on pixels is often mispredicted. */
  static int below(float value, float other) {
    return Float.floatToRawIntBits(value - other) >>> 31;
  }

  /** Returns a plane of this size. */
  Plane with(float[] others) {
    return new Plane(width, height, others);
  }

  /** Gives each pixel the value that lies so far to its right and below it. */
  private void shift(int right, int down, float[] shifted) {
    int gap = Math.min(Math.abs(right), width);
    for (int y = 0; y < height; y++) {
      int from = Math.clamp(y + down, 0, height - 1) * width;
      int to = y * width;
      if (right >= 0) {
        System.arraycopy(values, from + gap, shifted, to, width - gap);
        Arrays.fill(shifted, to + width - gap, to + width, values[from + width - 1]);
      } else {
        System.arraycopy(values, from, shifted, to + gap, width - gap);
        Arrays.fill(shifted, to, to + gap, values[from]);
      }
    }
  }

  Plane shifted(int right, int down) {
    float[] shifted = new float[values.length];
    shift(right, down, shifted);
    return with(shifted);
  }

  /** Filters the rows with one kernel, and the columns with another. */
  Plane filter(Kernel across, Kernel down) {
    return across(across)[0].down(down)[0];
  }

  /** Filters the rows with each of some kernels of one length. */
  Plane[] across(Kernel... kernels) {
    return along(1, 0, kernels);
  }

  /** Likewise for the columns. */
  Plane[] down(Kernel... kernels) {
    return along(0, 1, kernels);
  }

  private Plane[] along(int right, int down, Kernel[] kernels) {
    Plane[] sums = new Plane[kernels.length];
    Arrays.setAll(sums, k -> mix(kernels[k].taps[0], this, 0));
    float[] ahead = new float[values.length];
    float[] behind = new float[values.length];
    for (int tap = 1; tap < kernels[0].taps.length; tap++) {
      shift(tap * right, tap * down, ahead);
      shift(-tap * right, -tap * down, behind);
      for (int k = 0; k < kernels.length; k++) {
        float weight = kernels[k].taps[tap];
        add(weight, ahead, kernels[k].parity * weight, behind, sums[k].values);
      }
    }
    return sums;
  }

  private static void add(float p, float[] first, float q, float[] second, float[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += p * first[i] + q * second[i];
    }
  }

  /** Blurs with a deviation of one pixel. */
  Plane blurred() {
    return filter(BINOMIAL, BINOMIAL);
  }

  Plane plus(Plane other) {
    return mix(1, other, 1);
  }

  Plane minus(Plane other) {
    return mix(1, other, -1);
  }

  Plane average(Plane other) {
    return mix(0.5f, other, 0.5f);
  }

  private Plane mix(float share, Plane other, float otherShare) {
    float[] sums = new float[values.length];
    add(share, values, otherShare, other.values, sums);
    return with(sums);
  }

  Plane absolute() {
    float[] sizes = values.clone();
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = Math.abs(sizes[i]);
    }
    return with(sizes);
  }

  Plane times(Plane other) {
    float[] products = new float[values.length];
    multiply(values, other.values, products);
    return with(products);
  }

  private static void multiply(float[] first, float[] second, float[] products) {
    for (int i = 0; i < products.length; i++) {
      products[i] = first[i] * second[i];
    }
  }

  /** Sets a bit in the code of each pixel whose value is above a threshold. */
  void mark(float threshold, int bit, int[] codes) {
    float[] marked = values;
    for (int i = 0; i < codes.length; i++) {
      codes[i] |= below(threshold, marked[i]) << bit;
    }
  }

  double mean() {
    double sum = 0;
    for (float value : values) {
      sum += value;
    }
    return sum / values.length;
  }

  /** Keeps every other row and column. */
  Plane thinned() {
    int columns = Math.ceilDiv(width, 2);
    int rows = Math.ceilDiv(height, 2);
    float[] kept = new float[columns * rows];
    for (int y = 0; y < rows; y++) {
      for (int x = 0; x < columns; x++) {
        kept[y * columns + x] = values[2 * (y * width + x)];
      }
    }
    return new Plane(columns, rows, kept);
  }
}
