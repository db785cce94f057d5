package akin.engine.filter;

import static akin.engine.kernel.NibbleSieve.ROWS;

import akin.engine.kernel.BoxKernel;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Orders rows by repeated two-means splits, so that each block of 64 holds rows that lie close. */
final class BlockOrder {
  /** Rows are compared on this many leading coordinates. */
  static final int COORDINATES = BoxKernel.COORDINATES;

  private static final int SAMPLE = 256;
  private static final int ROUNDS = 6;

  private final float[] points;
  private final int[] rows;
  private final long[] keys;

  private BlockOrder(float[] points) {
    this.points = points;
    this.rows = IntStream.range(0, points.length / COORDINATES).toArray();
    this.keys = new long[rows.length];
  }

  /** Takes {@link #COORDINATES} floats for each row, and returns the rows in their new order. */
  static int[] of(float[] points) {
    BlockOrder order = new BlockOrder(points);
    order.split(0, order.rows.length);
    return order.rows;
  }

  private void split(int start, int end) {
    int blocks = Math.ceilDiv(end - start, ROWS);
    if (blocks <= 1) {
      return;
    }
    Plane plane = separate(start, end);
    int below = 0;
    for (int slot = start; slot < end; slot++) {
      int side = Float.floatToRawIntBits(plane.side(points, rows[slot]));
      below += side >>> 31;
      // Flipping the magnitude of negative floats makes their bits sort as they do.
      keys[slot] = (long) (side ^ (side >> 31 >>> 1)) << 32 | rows[slot];
    }
    Arrays.sort(keys, start, end);
    for (int slot = start; slot < end; slot++) {
      rows[slot] = (int) keys[slot];
    }
    // Cutting at a block's edge, never near either end, keeps the depth logarithmic for any data.
    int margin = Math.max(1, blocks / 8);
    int middle = start + ROWS * Math.clamp((below + ROWS / 2) / ROWS, margin, blocks - margin);
    split(start, middle);
    split(middle, end);
  }

  /** Runs two-means on a sample, and returns the plane between the two means. */
  private Plane separate(int start, int end) {
    int size = Math.min(SAMPLE, end - start);
    int[] sample = new int[size];
    Arrays.setAll(sample, i -> rows[start + (int) ((long) i * (end - start) / size)]);
    float[] first = point(sample[0]);
    float[] far = point(farthest(sample, first));
    Plane plane = new Plane(point(farthest(sample, far)), far);
    for (int round = 0; round < ROUNDS; round++) {
      float[][] means = new float[2][COORDINATES];
      int[] counts = new int[2];
      for (int row : sample) {
        int side = plane.side(points, row) < 0 ? 0 : 1;
        counts[side]++;
        float weight = 1f / counts[side];
        for (int j = 0; j < COORDINATES; j++) {
          means[side][j] += (points[row * COORDINATES + j] - means[side][j]) * weight;
        }
      }
      plane = new Plane(means[0], means[1]);
    }
    return plane;
  }

  private int farthest(int[] sample, float[] from) {
    int farthest = sample[0];
    float most = 0;
    for (int row : sample) {
      float squares = 0;
      for (int j = 0; j < COORDINATES; j++) {
        float difference = points[row * COORDINATES + j] - from[j];
        squares += difference * difference;
      }
      if (squares > most) {
        most = squares;
        farthest = row;
      }
    }
    return farthest;
  }

  private float[] point(int row) {
    return Arrays.copyOfRange(points, row * COORDINATES, (row + 1) * COORDINATES);
  }

  /** The points as far from one mean as from the other. */
  private static final class Plane {
    private final float[] normal = new float[COORDINATES];
    private float offset;

    Plane(float[] low, float[] high) {
      for (int j = 0; j < COORDINATES; j++) {
        normal[j] = high[j] - low[j];
        offset += normal[j] * (high[j] + low[j]) / 2;
      }
    }

    /** Negative on the side of the low mean. */
    float side(float[] points, int row) {
      float sum = -offset;
      for (int j = 0; j < COORDINATES; j++) {
        sum += normal[j] * points[row * COORDINATES + j];
      }
      return sum;
    }
  }
}
