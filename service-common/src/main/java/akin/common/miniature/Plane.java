package akin.common.miniature;

import com.google.common.primitives.Floats;
import java.util.Arrays;
import java.util.List;

/** One channel of a picture, row by row. Nothing may change its values once it is shared. */
public final class Plane {
  /** The ways to turn and mirror a picture. Number 0 leaves it as it is. */
  public static final int TURNS = 8;

  /** Gives the value of each cell of a new plane. */
  public interface Cells {
    float at(int x, int y);
  }

  private final int width;
  private final int height;
  private final float[] values;

  public Plane(int width, int height, float[] values) {
    this.width = width;
    this.height = height;
    this.values = values;
  }

  public static Plane of(int width, int height, Cells cells) {
    float[] values = new float[width * height];
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        values[y * width + x] = cells.at(x, y);
      }
    }
    return new Plane(width, height, values);
  }

  /** Returns the mean of some planes of one size. */
  public static Plane average(List<Plane> planes) {
    Plane first = planes.getFirst();
    float[] sums = new float[first.values.length];
    planes.forEach(plane -> add(sums, 1f / planes.size(), plane.values));
    return new Plane(first.width, first.height, sums);
  }

  /** Returns a new plane of the same size. */
  public Plane like(Cells cells) {
    return of(width, height, cells);
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  public float[] values() {
    return values;
  }

  /** Returns a cell, or the nearest one for a place outside. */
  public float at(int x, int y) {
    return values[within(y, height) * width + within(x, width)];
  }

  private static int within(int place, int length) {
    return Math.max(0, Math.min(place, length - 1));
  }

  public float mean() {
    double sum = 0;
    for (float value : values) {
      sum += value;
    }
    return (float) (sum / values.length);
  }

  /** Returns it less its mean. */
  public Plane centred() {
    float mean = mean();
    float[] centred = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      centred[i] = values[i] - mean;
    }
    return new Plane(width, height, centred);
  }

  public float rootMeanSquare() {
    return (float) Math.sqrt(dot(values, values) / values.length);
  }

  /** Returns the greatest value less the least. */
  public float spread() {
    return Floats.max(values) - Floats.min(values);
  }

  /** Tells whether a turn exchanges width and height. */
  public static boolean transposes(int turn) {
    return (turn & 4) != 0;
  }

  public Plane turned(int turn) {
    Plane from = transposes(turn) ? transposed() : this;
    return of(
        from.width,
        from.height,
        (x, y) ->
            from.at(
                (turn & 1) == 0 ? x : from.width - 1 - x,
                (turn & 2) == 0 ? y : from.height - 1 - y));
  }

  /**
   * Returns it stretched to a size under a tent filter. That is smoother than the mean of each
   * cell's area, so the result hardly depends on how a picture was resized before.
   */
  public Plane resized(int newWidth, int newHeight) {
    return newWidth == width && newHeight == height
        ? this
        : withHeight(newHeight).transposed().withHeight(newWidth).transposed();
  }

  /** Rows are copied out first, since the JIT vectorises only loops with one index. */
  private Plane withHeight(int newHeight) {
    float[] resized = new float[width * newHeight];
    float[] row = new float[width];
    float[] sums = new float[width];
    for (int y = 0; y < newHeight; y++) {
      Arrays.fill(sums, 0);
      Tent tent = new Tent(height, newHeight, y);
      for (int source = tent.first(); source < tent.end(); source++) {
        System.arraycopy(values, source * width, row, 0, width);
        add(sums, tent.share(source), row);
      }
      System.arraycopy(sums, 0, resized, y * width, width);
    }
    return new Plane(width, newHeight, resized);
  }

  /** Adds a multiple of some values to as many sums. */
  public static void add(float[] sums, float factor, float[] values) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += factor * values[i];
    }
  }

  public static float dot(float[] left, float[] right) {
    float sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += left[i] * right[i];
    }
    return sum;
  }

  private Plane transposed() {
    float[] turned = new float[values.length];
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        turned[x * height + y] = values[y * width + x];
      }
    }
    return new Plane(height, width, turned);
  }
}
